"""Where a chunk comes from that is no part of its text, as splitters of HTML make them.

They drop the tags, skip elements, and even put a paragraph's bold words after the rest of it.
"""

import re
from collections import Counter
from statistics import median_low

from spacy_coref.formats.markup import NONE
from spacy_coref.formats.markup.layout import read_layout

_WORD = re.compile(r"\w+|[^\w\s]")
_ANCHOR = 3  # words


class Anchors:
    """A text by the runs of words that its prose has only once."""

    def __init__(self, text: str, markup: str) -> None:
        prose, origins = (text, None) if markup == NONE else read_layout(text, markup).prose()
        found = list(_WORD.finditer(prose))
        self._words = [word[0].casefold() for word in found]
        self._places = [
            word.span()
            if origins is None
            else (int(origins[word.start(), 0]), int(origins[word.end() - 1, 1]))
            for word in found
        ]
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
