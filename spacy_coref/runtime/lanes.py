"""Cores shared out among batches.

Half of a small model's time goes to Python and to operations too small to split. Cores that each
take their own batch never wait for one another.
"""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

import torch

Item = TypeVar("Item")
Prepared = TypeVar("Prepared")
Result = TypeVar("Result")

# More would queue for the interpreter's lock, and each holds a batch in memory.
_MAX_LANES = 4
_thread = threading.local()


def count_lanes() -> int:
    """How many lanes run side by side with this thread, itself included."""
    return getattr(_thread, "n_lanes", 1)


def map_in_lanes(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    n_threads = torch.get_num_threads()
    n_lanes = max(n for n in range(1, _MAX_LANES + 1) if n_threads % n == 0)
    if n_lanes == 1 or len(items) < n_lanes or count_lanes() > 1:
        return list(map(function, items))
    pool = ThreadPoolExecutor(n_lanes, initializer=_enter, initargs=(n_lanes, n_threads // n_lanes))
    try:
        return list(pool.map(function, items))
    finally:
        pool.shutdown(cancel_futures=True)
        # The count last set, in any thread, is the one that new threads start with.
        torch.set_num_threads(n_threads)


def relay_in_lanes(
    prepare: Callable[[Item], Prepared],
    finish: Callable[[Prepared], Result],
    items: Sequence[Item],
) -> list[Result]:
    """Items are prepared side by side, and finished one at a time, in order."""
    results: list[Future[Result]] = [Future() for _ in items]

    def run(number: int) -> Result:
        try:
            prepared = prepare(items[number])
            # Lanes take items in order, so the one before is under way. Its error is raised here.
            if number:
                results[number - 1].result()
            results[number].set_result(finish(prepared))
        except BaseException as error:
            results[number].set_exception(error)
        return results[number].result()

    return map_in_lanes(run, range(len(items)))


def _enter(n_lanes: int, n_threads: int) -> None:
    _thread.n_lanes = n_lanes
    torch.get_num_threads()  # a thread's first call resets its count
    torch.set_num_threads(n_threads)
