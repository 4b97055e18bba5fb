from itertools import permutations, product

import numpy as np
import pytest

from spacy_coref.decoding.dialogue.chain import MOVES, posterior


def move(before, after):
    places = tuple(before.index(party) if party in before else None for party in after)
    return [(0, 1), (1, 0), (0, None), (1, None), (None, 0), (None, 1), (None, None)].index(places)


def test_it_equals_the_sum_over_every_sequence():
    chance, n_turns, n_parties = np.random.default_rng(0), 3, 4
    speakers, listeners = chance.normal(size=(2, n_turns, n_parties))
    speakers[1, 2] = -np.inf
    moves = chance.normal(size=(n_turns, len(MOVES)))
    states, made, total = np.zeros((n_turns, n_parties, n_parties)), np.zeros_like(moves), 0
    for path in product(permutations(range(n_parties), 2), repeat=n_turns):
        steps = [(t, move(path[t - 1], path[t])) for t in range(1, n_turns)]
        score = sum(speakers[t, s] + listeners[t, h] for t, (s, h) in enumerate(path))
        total += (weight := np.exp(score + sum(moves[step] for step in steps)))
        for turn, state in enumerate(path):
            states[turn, *state] += weight
        for step in steps:
            made[step] += weight
    found = posterior(speakers, listeners, moves)
    assert found.log_total == pytest.approx(np.log(total))
    assert found.states == pytest.approx(states / total)
    assert found.moves == pytest.approx(made / total)
