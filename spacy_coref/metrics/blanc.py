"""BLANC: the mean of the scores for links and for non-links.

    recall = (|C_key ∩ C_response| / |C_key| + |N_key ∩ N_response| / |N_key|) / 2

C is the set of pairs of mentions that a side puts in one entity, and N the set of its other pairs.
Precision divides by the response's sets. F1 is the mean of the F1 for C and the F1 for N.

Recasens and Hovy (2011), "BLANC: Implementing the Rand Index for Coreference Evaluation". This
form, for predicted mentions, is from Luo, Pradhan, Recasens and Hovy (2014), "An Extension of BLANC
to System Mentions".
"""

from collections import Counter
from collections.abc import Iterable
from math import comb
from statistics import fmean

from spacy_coref.metrics.counts import Counts, Score
from spacy_coref.metrics.overlap import Overlap


def blanc(overlap: Overlap) -> tuple[Counts, Counts]:
    """The counts of coreferent pairs and of all other pairs. No pair is ever listed."""
    by_key: Counter[int] = Counter()
    by_response: Counter[int] = Counter()
    for (key, response), n in overlap.shared.items():
        by_key[key] += n
        by_response[response] += n
    linked = _links(overlap.shared.values())
    # Of the pairs of shared mentions, those that neither side links: inclusion and exclusion.
    apart = _non_links(by_key.values()) - _links(by_response.values()) + linked
    return (
        Counts(linked, _links(overlap.key_sizes), linked, _links(overlap.response_sizes)),
        Counts(apart, _non_links(overlap.key_sizes), apart, _non_links(overlap.response_sizes)),
    )


def blanc_score(links: Counts, non_links: Counts) -> Score:
    """A kind of pair that the key lacks is left out of the mean, as in the CoNLL scorer."""
    scores = [counts.score() for counts in (links, non_links) if counts.in_key]
    if not scores:
        return Score(0.0, 0.0, 0.0)
    return Score(*map(fmean, zip(*((s.p, s.r, s.f) for s in scores), strict=True)))


def _links(sizes: Iterable[int]) -> int:
    return sum(comb(size, 2) for size in sizes)


def _non_links(sizes: Iterable[int]) -> int:
    sizes = list(sizes)
    return comb(sum(sizes), 2) - _links(sizes)
