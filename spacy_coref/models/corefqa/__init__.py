"""CorefQA (Wu et al. 2020): coreference as question answering. The span ranker never imports it."""
