"""CEAF: the similarity of the best one-to-one pairing of entities.

    Φ = max over pairings g of Σ_K φ(K, g(K))
    recall = Φ / Σ_K φ(K, K)
    precision = Φ / Σ_R φ(R, R)

K is a key entity, R a response entity, and φ says how similar two entities are.

Luo (2005), "On Coreference Resolution Performance Metrics".
"""

from collections.abc import Mapping

from spacy_coref.metrics.assignment import best_pairs
from spacy_coref.metrics.counts import Counts
from spacy_coref.metrics.overlap import Overlap


def ceaf_m(overlap: Overlap) -> Counts:
    """φ3(K, R) = |K ∩ R|, so that every mention weighs the same."""
    total = _best_total(overlap.shared)
    return Counts(total, sum(overlap.key_sizes), total, sum(overlap.response_sizes))


def ceaf_e(overlap: Overlap) -> Counts:
    """φ4(K, R) = 2 |K ∩ R| / (|K| + |R|), so that every entity weighs the same."""
    dice = {
        (key, response): 2 * n / (overlap.key_sizes[key] + overlap.response_sizes[response])
        for (key, response), n in overlap.shared.items()
    }
    total = _best_total(dice)
    return Counts(total, len(overlap.key_sizes), total, len(overlap.response_sizes))


def _best_total(similarities: Mapping[tuple[int, int], float]) -> float:
    return sum(similarities[pair] for pair in best_pairs(similarities))
