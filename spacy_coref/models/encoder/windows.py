"""Windows of wordpieces that fit the encoder, and batches of windows that fit in memory."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

# The share of a full batch that may be padding. To start another batch costs about as much.
_MAX_PADDING = 0.1
# Lengths are rounded up to this, as the CPU kernels are compiled anew for each shape.
_LENGTH_STEP = 8


@dataclass(frozen=True)
class Window:
    """The encoder reads from `context` to `end`, and its output is kept from `start`."""

    context: int
    start: int
    end: int


def plan_windows(
    n_pieces: int, sentence_starts: NDArray[np.int64], *, size: int, context: int
) -> list[Window]:
    """Windows of about equal length that cover every piece once, cut between sentences.

    Each holds at most `size` pieces, of which up to `context` repeat the window before.
    """
    windows: list[Window] = []
    start = 0
    while start < n_pieces:
        opening = _nearest(sentence_starts, start - context, start - context, start - context // 2)
        opening = max(opening, 0)
        limit = opening + size
        if limit >= n_pieces:
            end = n_pieces
        else:
            n_windows = 1 + math.ceil((n_pieces - limit) / (size - context))
            target = min(limit, start + math.ceil((n_pieces - start) / n_windows))
            end = _nearest(sentence_starts, target, (start + target + 1) // 2, limit)
        windows.append(Window(opening, start, end))
        start = end
    return windows


def _nearest(places: NDArray[np.int64], target: int, low: int, high: int) -> int:
    """The place from `low` to `high` that is nearest to `target`, or else the target."""
    near = places[places.searchsorted(low) : places.searchsorted(high, side="right")]
    return int(near[np.abs(near - target).argmin()]) if len(near) else target


def padded(length: int) -> int:
    return length + -length % _LENGTH_STEP


def plan_batches(
    lengths: Sequence[int], *, max_pieces: int, exact: bool = False
) -> Iterator[list[int]]:
    """Indices of windows of similar length, at most `max_pieces` to a batch once padded.

    If `exact`, each is padded just as it would be alone.
    """
    lengths = [*map(padded, lengths)] if exact else lengths
    max_padding = 0 if exact else _MAX_PADDING * max_pieces
    batch: list[int] = []
    n_pieces = 0
    for index in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
        if batch:
            size = (len(batch) + 1) * lengths[batch[0]]
            if size > max_pieces or size - n_pieces - lengths[index] > max_padding:
                yield batch
                batch, n_pieces = [], 0
        batch.append(index)
        n_pieces += lengths[index]
    if batch:
        yield batch
