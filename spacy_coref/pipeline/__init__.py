"""The component, and the loader that makes a pipeline from a model's name."""
