"""MUC (Vilain et al., 1995): the fewest links that hold each entity together."""

from spacy_coref.metrics.counts import Counts
from spacy_coref.metrics.overlap import Overlap


def muc(overlap: Overlap) -> Counts:
    kept = sum(n - 1 for n in overlap.shared.values())
    in_key = sum(size - 1 for size in overlap.key_sizes)
    in_response = sum(size - 1 for size in overlap.response_sizes)
    return Counts(kept, in_key, kept, in_response)
