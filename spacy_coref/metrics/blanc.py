"""BLANC for predicted mentions (Luo et al., 2014): the mean over links and non-links."""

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
