"""LEA: the share of each entity's links that are found, weighted by the entity's size.

    recall = Σ_K (|K| Σ_R links(K ∩ R) / links(K)) / Σ_K |K|

K is a key entity, R a response entity, and n mentions have n (n - 1) / 2 links. A singleton has
one link, to itself, which is found if it is a singleton on both sides. Precision swaps key and
response.

Moosavi and Strube (2016), "Which Coreference Evaluation Metric Do You Trust? A Proposal for a
Link-based Entity Aware Metric".
"""

from math import comb

from spacy_coref.metrics.counts import Counts
from spacy_coref.metrics.overlap import Overlap


def lea(overlap: Overlap, *, self_links: bool = False) -> Counts:
    """With `self_links`, every mention has a link to itself: n mentions have n (n + 1) / 2."""
    return Counts(*_recall(overlap, self_links), *_recall(overlap.swapped(), self_links))


def _recall(overlap: Overlap, self_links: bool) -> tuple[float, float]:
    resolved = 0.0
    for (key, response), n in overlap.shared.items():
        size = overlap.key_sizes[key]
        if self_links:
            resolved += size * comb(n + 1, 2) / comb(size + 1, 2)
        elif size > 1:
            resolved += size * comb(n, 2) / comb(size, 2)
        elif overlap.response_sizes[response] == 1:
            resolved += 1
    return resolved, sum(overlap.key_sizes)
