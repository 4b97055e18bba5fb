"""B³: for each mention, the share of its entity that it is put with.

    recall = Σ_K Σ_R (|K ∩ R|² / |K|) / Σ_K |K|

K is a key entity and R a response entity. Precision swaps key and response.

Bagga and Baldwin (1998), "Algorithms for Scoring Coreference Chains". This form, for predicted
mentions, is from Pradhan et al. (2014), "Scoring Coreference Partitions of Predicted Mentions: A
Reference Implementation".
"""

from spacy_coref.metrics.counts import Counts
from spacy_coref.metrics.overlap import Overlap


def b_cubed(overlap: Overlap) -> Counts:
    return Counts(*_recall(overlap), *_recall(overlap.swapped()))


def _recall(overlap: Overlap) -> tuple[float, float]:
    sizes = overlap.key_sizes
    return sum(n * n / sizes[key] for (key, _), n in overlap.shared.items()), sum(sizes)
