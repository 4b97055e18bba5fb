"""CEAF (Luo, 2005): the similarity of the best one-to-one pairing of entities."""

from collections.abc import Mapping

from spacy_coref.metrics.assignment import best_pairs
from spacy_coref.metrics.counts import Counts
from spacy_coref.metrics.overlap import Overlap


def ceaf_m(overlap: Overlap) -> Counts:
    """φ3: two entities are as similar as the number of mentions that they share."""
    total = _best_total(overlap.shared)
    return Counts(total, sum(overlap.key_sizes), total, sum(overlap.response_sizes))


def ceaf_e(overlap: Overlap) -> Counts:
    """φ4: two entities are as similar as their Dice coefficient."""
    dice = {
        (key, response): 2 * n / (overlap.key_sizes[key] + overlap.response_sizes[response])
        for (key, response), n in overlap.shared.items()
    }
    total = _best_total(dice)
    return Counts(total, len(overlap.key_sizes), total, len(overlap.response_sizes))


def _best_total(similarities: Mapping[tuple[int, int], float]) -> float:
    return sum(similarities[pair] for pair in best_pairs(similarities))
