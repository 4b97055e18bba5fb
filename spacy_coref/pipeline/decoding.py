"""From scored antecedents to clusters."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logsumexp

from spacy_coref.annotations.clusters import Link, StoredCluster
from spacy_coref.models.contract import Ranking

NO_ANTECEDENT = -1


@dataclass(frozen=True)
class Choices:
    """Each mention's antecedent. Every array is (n_mentions,)."""

    antecedents: NDArray[np.int64]
    log_odds: NDArray[np.float64]  # that the mention corefers with its antecedent
    stands_alone: NDArray[np.bool_]  # whether it is a mention even if nothing links to it


def choose_antecedents(ranking: Ranking, *, may_cross: bool = False) -> Choices:
    """Each mention takes its best antecedent, unless the dummy's 0 is better."""
    usable = np.ones(len(ranking.spans), bool) if may_cross else _uncrossed(ranking)
    scores = np.where(usable[:, None] & usable[ranking.antecedents], ranking.scores, -np.inf)
    best = np.take_along_axis(ranking.antecedents, scores.argmax(1)[:, None], axis=1)[:, 0]
    antecedents = np.where(scores.max(1) > 0, best, NO_ANTECEDENT)

    # Any candidate in the antecedent's cluster would have given the same answer.
    roots = _roots(antecedents)
    agrees = roots[ranking.antecedents] == roots[:, None]
    against = np.logaddexp(0, logsumexp(np.where(agrees, -np.inf, scores), axis=1))
    log_odds = logsumexp(np.where(agrees, scores, -np.inf), axis=1) - against
    return Choices(antecedents, log_odds, usable & (ranking.mention_scores > 0))


def make_clusters(
    spans: NDArray[np.int64],
    choices: Choices,
    *,
    singletons: bool,
    calibration: tuple[float, float],
    threshold: float,
) -> list[StoredCluster]:
    """The connected components of the links that reach the threshold."""
    probabilities = expit(calibration[0] * choices.log_odds + calibration[1]).round(4)
    antecedents = np.where(probabilities >= threshold, choices.antecedents, NO_ANTECEDENT)
    components = defaultdict(list)
    for mention, root in enumerate(_roots(antecedents).tolist()):
        components[root].append(mention)
    clusters = []
    for root, members in components.items():
        if len(members) > 1 or (singletons and choices.stands_alone[root]):
            places = {mention: place for place, mention in enumerate(members)}
            links = [Link(places[antecedents[m]], float(probabilities[m])) for m in members[1:]]
            own = [(start, end) for start, end in spans[members].tolist()]
            clusters.append(StoredCluster(own, [None, *links]))
    return clusters


def _roots(antecedents: NDArray[np.int64]) -> NDArray[np.int64]:
    """The first mention of each mention's cluster. Links point backwards, so one pass does."""
    roots: list[int] = []
    for mention, antecedent in enumerate(antecedents.tolist()):
        roots.append(mention if antecedent == NO_ANTECEDENT else roots[antecedent])
    return np.array(roots, dtype=np.int64)


def _uncrossed(ranking: Ranking) -> NDArray[np.bool_]:
    """Mentions nest but never cross, so of two that do, the likelier one stays."""
    furthest_end: dict[int, int] = {}
    earliest_start: dict[int, int] = {}
    kept = np.zeros(len(ranking.spans), bool)
    spans = ranking.spans.tolist()
    for mention in np.argsort(-ranking.mention_scores, kind="stable").tolist():
        start, end = spans[mention]
        if not any(
            furthest_end.get(inner, end) > end or earliest_start.get(inner, start) < start
            for inner in range(start + 1, end)
        ):
            kept[mention] = True
            furthest_end[start] = max(end, furthest_end.get(start, end))
            earliest_start[end] = min(start, earliest_start.get(end, start))
    return kept
