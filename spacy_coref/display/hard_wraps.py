"""The line breaks that were put in only to fit a page's width, as in a Project Gutenberg book."""

import re
from itertools import pairwise

from spacy_coref.text.sentences import SENTENCE_ENDS

# Narrower lines are verse or a list, and wider ones are whole paragraphs.
WIDTHS = range(55, 133)
# Books are often wrapped by eye, so a full line may fall short of the width or pass it.
FULLNESS = (0.8, 1.15)

_LINE = re.compile(r"(?P<indent>[^\S\r\n]*)(?P<words>[^\r\n]*)(?:\r\n?|\n|\Z)")
_LIST_ITEM = re.compile(r"(?:[-*+•|>#]+|\d{1,2}[.)])\s")


def find_hard_wraps(text: str) -> list[tuple[int, int]]:
    """The offsets of the whitespace at each such break. If in doubt, a break is the author's."""
    lines = (_Line(match) for match in _LINE.finditer(text))
    pairs = [(line, below) for line, below in pairwise(lines) if line.words and below.words]
    lengths = sorted(line.length for line, _ in pairs)
    width = lengths[len(lengths) * 9 // 10] if lengths else 0
    if width not in WIDTHS:
        return []
    shortest, longest = (share * width for share in FULLNESS)
    wrapped = [
        (line, below)
        for line, below in pairs
        if line.length + len(below.words.split()[0]) >= shortest
        and line.length <= longest
        and below.indent <= line.indent
        and not _LIST_ITEM.match(below.words)
    ]
    # Verse, a chat and a sentence on each line can have even lengths too, but not run-on lines.
    n_run_on = sum(
        line.words[-1] not in SENTENCE_ENDS
        and below.words[0].isalpha()
        and not below.words[0].isupper()
        for line, below in wrapped
    )
    if 2 * n_run_on < len(wrapped):
        return []
    return [(line.start + len(line.words), below.start) for line, below in wrapped]


class _Line:
    def __init__(self, match: re.Match[str]) -> None:
        self.start = match.start("words")
        self.words = match["words"].rstrip()
        self.indent = len(match["indent"])
        self.length = self.indent + len(self.words)
