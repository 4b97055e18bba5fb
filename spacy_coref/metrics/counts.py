"""Precision and recall, and the counts behind them, which add up over a corpus."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Score:
    """Precision, recall and F1, each from 0 to 1. F1 is 2 p r / (p + r), except for BLANC."""

    p: float
    r: float
    f: float


class Counts(NamedTuple):
    """The numerators and denominators of one metric."""

    recalled: float
    in_key: float
    correct: float
    in_response: float

    def score(self) -> Score:
        p, r = ratio(self.correct, self.in_response), ratio(self.recalled, self.in_key)
        return Score(p, r, ratio(2 * p * r, p + r))


def ratio(part: float, whole: float) -> float:
    """A share of nothing is 0, as in the reference scorers."""
    return part / whole if whole else 0.0
