"""CoNLL-U with coreference in the `Entity` attribute, as CorefUD and GUM have it."""
