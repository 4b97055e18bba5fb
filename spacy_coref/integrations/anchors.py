"""Where a chunk comes from that is no part of its text, as splitters of HTML make them.

They drop the tags, skip elements, and even put a paragraph's bold words after the rest of it.
"""

import re
from collections import Counter
from statistics import median_low

from spacy_coref.formats.markup.escaping import REFERENCE, decode

_WORD = re.compile(r"\w+|[^\w\s]")
# Not the prose alone, as a chunk may have the text of code too.
_PIECE = re.compile(rf"(?P<tag></?[a-zA-Z][^<>]*>)|{REFERENCE.pattern}|{_WORD.pattern}")
_ANCHOR = 3  # words


class Anchors:
    """A text by the runs of words that it has only once."""

    def __init__(self, text: str) -> None:
        found = [one for one in _PIECE.finditer(text) if not one["tag"] and decode(one[0]).strip()]
        self._words = [decode(word[0]).casefold() for word in found]
        self._places = [word.span() for word in found]
        runs = _runs(self._words)
        counts = Counter(runs)
        self._starts = {run: start for start, run in enumerate(runs) if counts[run] == 1}

    def locate(self, chunk: str) -> tuple[int, int] | None:
        """The stretch that has its words. None unless it has most of them."""
        words = _WORD.findall(chunk.casefold())
        starts = [self._starts[run] for run in _runs(words) if run in self._starts]
        if not starts:
            return None
        # Words that were moved together may, by chance, stand together somewhere else.
        middle = median_low(starts)
        starts = [start for start in starts if abs(start - middle) <= 2 * len(words)]
        first, end = min(starts), max(starts) + _ANCHOR
        missing = Counter(words) - Counter(self._words[first:end])
        while end < len(self._words) and missing[self._words[end]]:
            missing[self._words[end]] -= 1
            end += 1
        while first and missing[self._words[first - 1]]:
            first -= 1
            missing[self._words[first]] -= 1
        is_found = 2 * missing.total() < len(words)
        return (self._places[first][0], self._places[end - 1][1]) if is_found else None


def _runs(words: list[str]) -> list[tuple[str, ...]]:
    return list(zip(*(words[shift:] for shift in range(_ANCHOR)), strict=False))
