"""Overlapping mentions as well-nested elements, in blocks that a browser can lay out lazily."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Literal

from spacy_coref.display.direction import Direction, direction_runs
from spacy_coref.display.hard_wraps import find_hard_wraps
from spacy_coref.display.marks import Mark, Quote
from spacy_coref.text.sentences import SENTENCE_ENDS

BLOCK_CHARACTERS = 4000
# Where to end a block, best first. A break after a newline cannot be seen.
BREAKS = (re.compile(r"\n"), re.compile(rf"[{''.join(SENTENCE_ENDS)}]\S?\s"), re.compile(r"\s"))


@dataclass(frozen=True)
class Opening:
    """The start of a mark's element, or of a later piece of one that had to be cut."""

    mark: Mark | Quote
    resumed: bool


Step = (
    tuple[Literal["text", "wrap"], str]
    | tuple[Literal["open"], Opening]
    | tuple[Literal["close"], None]
)


def blocks(text: str, marks: Iterable[Mark | Quote]) -> Iterator[tuple[Direction, list[Step]]]:
    """The whole text and its marks. Every element is closed in the block that opened it."""
    starting = defaultdict(list)
    for mark in sorted(marks, key=lambda mark: -mark.end):
        starting[mark.start].append(mark)
    wraps = find_hard_wraps(text)
    in_wraps = {offset for start, end in wraps for offset in range(start, end)}
    block_ends = dict(_block_ends(_blanked(text, wraps)))
    mark_ends = {mark.end for group in starting.values() for mark in group}

    steps: list[Step] = []
    stack: list[Mark | Quote] = []
    written = 0
    for offset in sorted({*starting, *mark_ends, *block_ends, *chain(*wraps)}):
        if offset > written:
            steps.append(("wrap" if written in in_wraps else "text", text[written:offset]))
        written = offset

        # HTML cannot cross: what was opened inside an element is closed with it, then resumed.
        first_ending = (depth for depth, mark in enumerate(stack) if mark.end == offset)
        kept = 0 if offset in block_ends else next(first_ending, len(stack))
        interrupted = [mark for mark in stack[kept:] if mark.end > offset]
        steps.extend(("close", None) for _ in stack[kept:])
        del stack[kept:]
        if offset in block_ends:
            yield block_ends[offset], steps
            steps = []

        for mark in sorted(interrupted + starting.get(offset, []), key=lambda mark: -mark.end):
            steps.append(("open", Opening(mark, resumed=mark.start < offset)))
            stack.append(mark)


def _blanked(text: str, spans: list[tuple[int, int]]) -> str:
    pieces, written = [], 0
    for start, end in spans:
        pieces += [text[written:start], " " * (end - start)]
        written = end
    return "".join(pieces) + text[written:]


def _block_ends(text: str) -> Iterator[tuple[int, Direction]]:
    for end, run_end, direction in direction_runs(text):
        while run_end - end > 2 * BLOCK_CHARACTERS:
            earliest, latest = end + BLOCK_CHARACTERS, end + 2 * BLOCK_CHARACTERS
            found = (pattern.search(text, earliest, latest) for pattern in BREAKS)
            end = next((match.end() for match in found if match), latest)
            yield end, direction
        yield run_end, direction
