import numpy as np
from pytest import approx

from spacy_coref.metrics.resampling import Resampling


def accuracy(total):
    return {"accuracy": total[0] / total[1]}


def counts(right, wrong):
    return np.array([[1, 1]] * right + [[0, 1]] * wrong)


def test_the_interval_of_a_share_is_the_textbook_one():
    margin = 1.96 * (0.7 * 0.3 / 400) ** 0.5
    interval = Resampling().intervals(counts(280, 120), accuracy)["accuracy"]
    assert interval == approx((0.7 - margin, 0.7 + margin), abs=0.006)


def test_the_seed_decides_the_sample():
    rows = np.array([[n % 7, 7 + n] for n in range(20)])
    first, again, other = (Resampling(50, seed).intervals(rows, accuracy) for seed in (1, 1, 2))
    assert first == again != other


def test_one_unit_has_no_interval():
    assert Resampling().intervals(counts(1, 0), accuracy) == {}


def test_few_units_give_the_exact_sign_test():
    assert Resampling().p_values(counts(0, 6), counts(6, 0), accuracy) == {"accuracy": 2 / 2**6}


def test_many_units_come_close_to_the_sign_test():
    # Of 20 units, A wins 5 and B wins 15, for which the two-sided binomial test gives 0.0414.
    p_value = Resampling().p_values(counts(5, 15), counts(15, 5)[::-1], accuracy)["accuracy"]
    assert p_value == approx(0.0414, abs=0.012)


def test_p_is_one_for_no_difference_and_never_zero():
    test = Resampling(99).p_values
    assert test(counts(20, 20), counts(20, 20), accuracy) == {"accuracy": 1}
    assert test(counts(0, 40), counts(40, 0), accuracy) == {"accuracy": 1 / 100}
