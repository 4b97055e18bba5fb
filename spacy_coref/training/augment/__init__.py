"""Training texts altered, or made from others, to teach what the corpora do not."""
