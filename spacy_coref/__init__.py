"""Coreference resolution for spaCy: `nlp.add_pipe("neural_coref")`."""
