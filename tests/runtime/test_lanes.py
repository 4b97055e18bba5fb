import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch

from spacy_coref.runtime.lanes import count_lanes, map_in_lanes, relay_in_lanes


@pytest.fixture(autouse=True)
def _restore_threads():
    before = torch.get_num_threads()
    yield
    torch.set_num_threads(before)


def describe(item):
    return item, count_lanes(), torch.get_num_threads()


@pytest.mark.parametrize(
    ("n_threads", "n_items", "layout"),
    [(1, 9, (1, 1)), (2, 9, (2, 1)), (6, 9, (3, 2)), (16, 9, (4, 4)), (4, 1, (1, 4))],
)
def test_the_cores_are_shared_out_and_given_back(n_threads, n_items, layout):
    torch.set_num_threads(n_threads)
    assert map_in_lanes(describe, range(n_items)) == [(i, *layout) for i in range(n_items)]
    with ThreadPoolExecutor(1) as pool:
        assert describe(0) == pool.submit(describe, 0).result() == (0, 1, n_threads)


def test_an_error_in_a_lane_reaches_the_caller():
    torch.set_num_threads(2)
    with pytest.raises(ZeroDivisionError):
        map_in_lanes(lambda n: 1 / n, [1, 0, 2])


def test_a_lane_opens_no_lanes_of_its_own():
    torch.set_num_threads(16)
    inner = map_in_lanes(lambda _: map_in_lanes(describe, range(4)), range(4))
    assert inner == [[(i, 4, 4) for i in range(4)]] * 4


def test_a_relay_prepares_side_by_side_and_finishes_in_order():
    torch.set_num_threads(2)
    second_is_ready, finished = threading.Event(), []

    def prepare(item):
        if item == 0:
            assert second_is_ready.wait(60)
        second_is_ready.set()
        return item

    relay_in_lanes(prepare, finished.append, range(9))
    assert finished == list(range(9))


def test_nothing_is_finished_after_an_error_in_a_relay():
    torch.set_num_threads(4)
    finished = []
    with pytest.raises(ZeroDivisionError):
        relay_in_lanes(lambda n: 6 // n, finished.append, [1, 2, 0, 3, 6])
    assert finished == [6, 3]
