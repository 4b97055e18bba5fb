"""The forward-backward algorithm over a conversation, whose state is a speaker and a listener.

P(states) ∝ Π_turns exp (score of the speaker + score of the listener + score of the move)

It is a linear-chain CRF (Lafferty et al., 2001). So a name in one turn tells who speaks the turns
before it as well as those after it.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# How a turn's two parties follow from those of the turn before.
MOVES = (
    "goes on",
    "answers",
    "turns to another",
    "listener turns to another",
    "another answers",
    "another joins in",
    "two others",
)
# The same moves, from a turn to the one before.
_BACKWARDS = [0, 1, 2, 4, 3, 5, 6]


@dataclass(frozen=True)
class Posterior:
    log_total: Floats  # (...)
    states: Floats  # (n_turns, ..., n_parties, n_parties), by speaker and then by listener
    moves: Floats  # (n_turns, ..., n_moves), into each turn


def posterior(speakers: Floats, listeners: Floats, moves: Floats) -> Posterior:
    """speakers, listeners: (n_turns, ..., n_parties). moves: (n_turns, n_moves), into each turn."""
    scores = speakers[..., :, None] + listeners[..., None, :]
    scores = np.where(np.eye(scores.shape[-1], dtype=bool), -np.inf, scores)
    peaks = scores.max((-2, -1), keepdims=True)
    weights, factors = np.exp(scores - peaks), np.exp(moves)
    forward, totals = weights.copy(), np.ones_like(peaks)
    sources = np.zeros((*weights.shape, len(MOVES)))
    for turn in range(len(weights)):
        if turn:
            sources[turn] = _by_move(forward[turn - 1])
            forward[turn] *= sources[turn] @ factors[turn]
        totals[turn] = forward[turn].sum((-2, -1), keepdims=True)
        forward[turn] /= totals[turn]
    backward, weights = np.ones_like(weights), weights / totals
    for turn in range(len(weights) - 1, 0, -1):
        backward[turn - 1] = _by_move(weights[turn] * backward[turn]) @ factors[turn, _BACKWARDS]
    made = np.einsum("t...slm,t...sl,tm->t...m", sources, weights * backward, factors)
    return Posterior((np.log(totals) + peaks).sum((0, -2, -1)), forward * backward, made)


def _by_move(states: Floats) -> Floats:
    """For each state and move, the sum over the states from which that move leads to it."""
    swapped = states.swapaxes(-1, -2)
    spoke, heard = states.sum(-1), states.sum(-2)
    sums = np.empty((*states.shape, len(MOVES)))
    sums[..., 0], sums[..., 1] = states, swapped
    sums[..., 2] = spoke[..., :, None] - states
    sums[..., 3] = heard[..., :, None] - swapped
    sums[..., 4] = spoke[..., None, :] - swapped
    sums[..., 5] = heard[..., None, :] - states
    sums[..., 6] = spoke.sum(-1)[..., None, None] - sums[..., :6].sum(-1)
    return np.maximum(sums, 0)  # rounding can leave a difference below zero
