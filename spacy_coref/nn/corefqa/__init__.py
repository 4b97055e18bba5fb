"""CorefQA's head (Wu et al. 2020), in plain torch."""
