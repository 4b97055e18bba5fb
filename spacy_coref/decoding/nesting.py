"""Mentions nest, but never cross."""

import numpy as np
from numpy.typing import NDArray

from spacy_coref.models.contract import Ranking


def uncrossed(ranking: Ranking) -> NDArray[np.bool_]:
    """Which mentions stay. Of two that cross, the likelier one does."""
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
