"""From words to text, for corpora that do not record their spacing."""

import re
from collections.abc import Sequence
from itertools import pairwise

from spacy_coref.document import Document
from spacy_coref.lang.en.words import CLITICS

_NO_SPACE_BEFORE = {*",.;:!?”)", *CLITICS, *(clitic.replace("'", "’") for clitic in CLITICS)}
_NO_SPACE_AFTER = {"“", "("}
# Chinese and Japanese characters and punctuation, which are written without spaces.
_UNSPACED = re.compile("[\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff\uff01-\uff65]")


def restore_spaces(words: Sequence[str]) -> tuple[str, ...]:
    """The whitespace after each word in ordinary writing. The last word has none."""
    spaces = ["" if _touch(left, right) else " " for left, right in pairwise(words)]
    return (*spaces, "") if words else ()


def spaces_of(document: Document) -> tuple[str, ...]:
    """The document's own spacing, or else the restored one."""
    return restore_spaces(document.words) if document.spaces is None else document.spaces


def text_of(document: Document) -> str:
    pairs = zip(document.words, spaces_of(document), strict=True)
    return document.leading_space + "".join(word + space for word, space in pairs)


def word_offsets(document: Document) -> list[tuple[int, int]]:
    """Where each word starts and ends in `text_of(document)`."""
    offsets = []
    start = len(document.leading_space)
    for word, space in zip(document.words, spaces_of(document), strict=True):
        offsets.append((start, start + len(word)))
        start += len(word) + len(space)
    return offsets


def _touch(left: str, right: str) -> bool:
    if right in _NO_SPACE_BEFORE or left in _NO_SPACE_AFTER:
        return True
    return bool(_UNSPACED.match(left[-1:]) and _UNSPACED.match(right))
