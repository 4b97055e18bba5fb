"""B³ (Bagga and Baldwin, 1998): for each mention, the share of its entity that it is put with."""

from spacy_coref.metrics.counts import Counts
from spacy_coref.metrics.overlap import Overlap


def b_cubed(overlap: Overlap) -> Counts:
    return Counts(*_recall(overlap), *_recall(overlap.swapped()))


def _recall(overlap: Overlap) -> tuple[float, float]:
    sizes = overlap.key_sizes
    return sum(n * n / sizes[key] for (key, _), n in overlap.shared.items()), sum(sizes)
