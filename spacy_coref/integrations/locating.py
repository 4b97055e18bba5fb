"""Where a splitter's chunks are in their text. Its own offsets are often missing or wrong."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import regex

from spacy_coref.integrations.anchors import Anchors

Range = tuple[int, int]

# Splitters change whitespace, drop what is not printable, and cut characters in half.
_UNSTEADY = regex.compile(r"[\s\p{C}\ufffd]+")


def locate_chunks(text: str, chunks: Sequence[str]) -> list[Range | None]:
    """Each chunk's characters in the text. None for one that is not there, or is blank."""
    is_steady = np.ones(len(text), bool)
    for run in _UNSTEADY.finditer(text):
        is_steady[run.start() : run.end()] = False
    origins, needles = np.flatnonzero(is_steady), [_UNSTEADY.sub("", chunk) for chunk in chunks]
    starts = _find_in_order(_UNSTEADY.sub("", text), needles)
    anchors = cache(lambda: Anchors(text))

    def place(chunk: str, needle: str, start: int) -> Range | None:
        if start < 0:
            return anchors().locate(chunk) if needle else None
        return _with_spaces(
            text, chunk, int(origins[start]), int(origins[start + len(needle) - 1]) + 1
        )

    return list(map(place, chunks, needles, starts))


def _find_in_order(text: str, needles: list[str]) -> list[int]:
    """Where a text repeats itself, each chunk goes as far on as it can without leaving a gap."""
    starts, start, end = [], -1, 0
    for needle, latest in zip(needles, _latest_starts(text, needles), strict=True):
        size = len(needle)
        found = text.rfind(needle, max(start + 1, end - size + 1), min(end, latest) + size)
        # It may follow a gap, lie within the last chunk, or start a new level of a hierarchy.
        for first in (end, max(start, 0), 0):
            found = text.find(needle, first) if found < 0 else found
        starts.append(found if needle else -1)
        if needle and found >= 0:
            start, end = found, found + size
    return starts


def _latest_starts(text: str, needles: list[str]) -> list[int]:
    """How late each chunk may start, if those after it are still to fit."""
    starts, bound = [], len(text)
    for needle in reversed(needles):
        found = text.rfind(needle, 0, bound - 1 + len(needle)) if needle and bound else -1
        bound = bound if found < 0 else found
        starts.append(len(text) if found < 0 else found)
    return starts[::-1]


def _with_spaces(text: str, chunk: str, start: int, end: int) -> Range:
    """A chunk that is an exact part of the text gets exactly that part's range."""
    lead = _UNSTEADY.match(chunk)
    first = start - (lead.end() if lead else 0)
    return (
        (first, first + len(chunk))
        if first >= 0 and text.startswith(chunk, first)
        else (start, end)
    )
