"""A model or a response against a corpus or a benchmark."""
