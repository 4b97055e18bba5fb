"""How likely it is that a mention and a name stand for one entity.

Each use of the name is a way to it, and a way is as strong as its weakest link. With w for the
strongest way, logit(p) = SLOPE * logit(w) + INTERCEPT.

The links are calibrated for each model. The intercept is above 0 because a link counts as wrong
there if a mention's bounds are a word off, and because the links are a tree, which leaves out a
pronoun's other ties to its entity.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

from spacy_coref.annotations.clusters import StoredCluster
from spacy_coref.rewriting import fitted

# That "you" is the other of two speakers, where the grammar lets it be replaced.
LISTENER_PROBABILITY = 0.9
# Near an "um", GUM's edits have about a quarter of the odds that their links give them.
_HESITANT_ODDS = 0.25


class Way(NamedTuple):
    """From a mention to one use of a name."""

    weakest_link: float
    nearness: int  # minus the number of links, which settles ties
    use: int  # a position in the cluster


def strongest_ways(cluster: StoredCluster, uses: Iterable[int]) -> list[Way]:
    """For each mention. Gold and hand-set clusters have no links, and count as certain."""
    ways = [Way(-1.0, 0, -1)] * len(cluster.spans)
    for use in uses:
        ways[use] = Way(1.0, 0, use)
    links = [
        (position, link.antecedent, link.probability) if link else (position, position - 1, 1.0)
        for position, link in enumerate(cluster.links or [None] * len(ways))
    ][1:]
    # The links make a tree, so one pass towards its root and one back find every way.
    upwards = [(antecedent, later, p) for later, antecedent, p in reversed(links)]
    for here, there, probability in upwards + links:
        weakest, nearness, use = ways[there]
        ways[here] = max(ways[here], Way(min(weakest, probability), nearness - 1, use))
    return ways


def calibrate(weakest_link: float) -> float:
    odds_for = weakest_link**fitted.SLOPE * math.exp(fitted.INTERCEPT)
    return odds_for / (odds_for + (1 - weakest_link) ** fitted.SLOPE)


def in_hesitant_speech(probability: float) -> float:
    odds_for = _HESITANT_ODDS * probability
    return odds_for / (odds_for + 1 - probability)
