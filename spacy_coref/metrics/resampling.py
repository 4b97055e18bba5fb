"""Seeded confidence intervals and significance tests for any figure made of counts that add up.

`counts` has a row for each unit that is resampled, such as a document, and a statistic turns a
sum of rows into named figures.
"""

import itertools
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from spacy_coref.document import CorefError

Statistic = Callable[[np.ndarray], Mapping[str, float]]
Interval = tuple[float, float]

PERCENTILES = (2.5, 97.5)
# Sums taken in another order differ in their last digits, which must not break a tie.
TOLERANCE = 1e-12


@dataclass(frozen=True)
class Resampling:
    samples: int = 2000
    seed: int = 0

    def __post_init__(self) -> None:
        if self.samples < 1 or self.seed < 0:
            raise CorefError(f"Cannot use {self}: give 1 or more samples and a seed of 0 or more.")

    def intervals(self, counts: np.ndarray, statistic: Statistic) -> dict[str, Interval]:
        """95% percentile bootstrap intervals. A single unit says nothing of spread, so has none."""
        if len(counts) < 2:
            return {}
        random = np.random.default_rng(self.seed)
        draws = [
            statistic(counts[random.integers(len(counts), size=len(counts))].sum(axis=0))
            for _ in range(self.samples)
        ]
        # A ratio is missing from a draw that has nothing to divide by.
        return {
            name: _middle([draw[name] for draw in draws if name in draw])
            for name in statistic(counts.sum(axis=0))
            if any(name in draw for draw in draws)
        }

    def p_values(self, a: np.ndarray, b: np.ndarray, statistic: Statistic) -> dict[str, float]:
        """Two-sided paired permutation test: how often swapping units leaves as large a gap."""
        total_a, total_b, change = a.sum(axis=0), b.sum(axis=0), b - a

        def gaps(swapped: np.ndarray) -> np.ndarray:
            shift = change[swapped].sum(axis=0)
            first, second = statistic(total_a + shift), statistic(total_b - shift)
            return np.array([abs(second[name] - first[name]) for name in first])

        swapped_gaps = np.array([gaps(swapped) for swapped in self._swaps(len(a))])
        shares = (swapped_gaps >= swapped_gaps[0] - TOLERANCE).mean(axis=0)
        return dict(zip(statistic(total_a), shares.tolist(), strict=True))

    def _swaps(self, n_units: int) -> Iterable[np.ndarray]:
        """No swap first, so that p is never 0. Then every other choice, or a sample of them."""
        if 2**n_units <= self.samples:
            return map(np.array, itertools.product((False, True), repeat=n_units))
        random = np.random.default_rng(self.seed)
        drawn = (random.random(n_units) < 0.5 for _ in range(self.samples))
        return itertools.chain([np.zeros(n_units, dtype=bool)], drawn)


def _middle(values: list[float]) -> Interval:
    low, high = np.percentile(values, PERCENTILES).tolist()
    return low, high
