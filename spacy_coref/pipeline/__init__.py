"""The component, its stored models and long documents."""
