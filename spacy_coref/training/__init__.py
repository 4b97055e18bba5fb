"""Training a model, and measuring one."""
