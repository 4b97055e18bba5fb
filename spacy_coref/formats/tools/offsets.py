"""Tools in Java and JavaScript count UTF-16 units, in which an emoji is two and not one."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence

_WIDE = re.compile("[\U00010000-\U0010ffff]")
# A quote may have lost a line break, or have it spelt out.
_BLANK = re.compile(r"\s|\\n")

Quote = tuple[int, int, str | None]  # offsets, and the text that the file claims is there


def to_units(text: str) -> Callable[[int], int]:
    wide = [match.start() for match in _WIDE.finditer(text)]
    return lambda offset: offset + bisect_left(wide, offset)


def from_units(text: str) -> Callable[[int], int]:
    wide = [match.start() + number for number, match in enumerate(_WIDE.finditer(text))]
    return lambda offset: offset - bisect_left(wide, offset)


def confirm(text: str, quotes: Sequence[Quote]) -> Callable[[int], int]:
    """The way of counting under which all the quotes fit, as a function to characters.

    Raises a ValueError that describes a misfit if there is none.
    """

    def misfits(convert: Callable[[int], int]) -> list[Quote]:
        return [q for q in quotes if not _fits(text, convert(q[0]), convert(q[1]), q[2])]

    ways: list[Callable[[int], int]] = [int, from_units(text)]
    convert = min(ways, key=lambda way: len(misfits(way)))
    for start, end, quote in misfits(convert):
        claim = "is" if quote is None else f"quotes {quote[:200]!r}"
        raise ValueError(
            f"a span {claim} at {start}-{end}, but there the text of {len(text):,} characters has "
            f"{text[convert(start) : convert(end)][:200]!r}. "
            "Correct the offsets, or restore the annotated text."
        )
    return convert


def _fits(text: str, start: int, end: int, quote: str | None) -> bool:
    is_inside = 0 <= start <= end <= len(text)
    return is_inside and (quote is None or _BLANK.sub("", quote) == _BLANK.sub("", text[start:end]))
