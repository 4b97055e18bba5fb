"""Which way text runs. A browser goes by the first letter alone, and we go by most of the words."""

from collections.abc import Iterator
from typing import Literal

import regex

Direction = Literal["ltr", "rtl"]

_LEFT_TO_RIGHT_WORD = regex.compile(r"\p{Bidi_Class=L}\S*")
_RIGHT_TO_LEFT_WORD = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]\S*")
_PARAGRAPH = regex.compile(r"[^\r\n]+")


def direction_of(text: str, tie: Direction = "ltr") -> Direction:
    lead = len(_RIGHT_TO_LEFT_WORD.findall(text)) - len(_LEFT_TO_RIGHT_WORD.findall(text))
    return tie if lead == 0 else "rtl" if lead > 0 else "ltr"


def direction_runs(text: str) -> Iterator[tuple[int, int, Direction]]:
    """The start, end and direction of each run of paragraphs that are read the same way."""
    start, current = 0, direction_of(text)
    usual = current
    for paragraph in _PARAGRAPH.finditer(text):
        direction = direction_of(paragraph[0], tie=usual)
        if direction != current:
            if paragraph.start() > start:
                yield start, paragraph.start(), current
            start, current = paragraph.start(), direction
    if start < len(text):
        yield start, len(text), current
