"""LEA (Moosavi and Strube, 2016): the share of each entity's links found, weighted by its size."""

from math import comb

from spacy_coref.metrics.counts import Counts
from spacy_coref.metrics.overlap import Overlap


def lea(overlap: Overlap, *, self_links: bool = False) -> Counts:
    """As published, only a singleton has a link to itself. With `self_links`, every mention has."""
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
