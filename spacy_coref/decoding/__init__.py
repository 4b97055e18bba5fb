"""From a model's scores for pairs of mentions to entities, over a text of any length."""
