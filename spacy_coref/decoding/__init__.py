"""From a model's scores for pairs of mentions to clusters, over a text of any length.

There are two registered decoders: `best_antecedent.py` is the paper's, and `entity_decoder.py` is
the default. Both extend `tracker.py`, which remembers entities from one passage to the next.
"""
