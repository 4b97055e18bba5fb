"""MUC: the share of the fewest links that hold each entity together.

    recall = Σ_K (|K| - |pieces(K)|) / Σ_K (|K| - 1)

K is a key entity, and pieces(K) is what the response's entities cut it into. A mention that the
response lacks is a piece of its own. Precision swaps key and response.

Vilain, Burger, Aberdeen, Connolly and Hirschman (1995), "A Model-Theoretic Coreference Scoring
Scheme".
"""

from spacy_coref.metrics.counts import Counts
from spacy_coref.metrics.overlap import Overlap


def muc(overlap: Overlap) -> Counts:
    # A piece of n mentions keeps n - 1 links, whichever side was cut.
    kept = sum(n - 1 for n in overlap.shared.values())
    in_key = sum(size - 1 for size in overlap.key_sizes)
    in_response = sum(size - 1 for size in overlap.response_sizes)
    return Counts(kept, in_key, kept, in_response)
