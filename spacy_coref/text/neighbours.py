"""The words around a word."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Token

# How far to look past whitespace and punctuation.
REACH = 12


def words_after(token: Token, n_words: int) -> list[Token]:
    """The next tokens that are not whitespace."""
    following = token.doc[token.i + 1 : token.i + 1 + n_words + REACH]
    return [other for other in following if not other.is_space][:n_words]


def words_before(token: Token, n_words: int) -> list[Token]:
    """The last tokens that are not whitespace, nearest first."""
    preceding = token.doc[max(token.i - n_words - REACH, 0) : token.i]
    return [other for other in preceding if not other.is_space][::-1][:n_words]


def lowered(tokens: list[Token], n_words: int) -> list[str]:
    """Exactly n words, in lower case and with straight apostrophes. "" stands past the text."""
    words = [token.lower_.replace("’", "'") for token in tokens]
    return (words + [""] * n_words)[:n_words]


def is_hyphenated(word: Token) -> bool:
    neighbours = word.doc[max(word.i - 1, 0) : word.i + 2]
    return any(other.text == "-" and not other.whitespace_ for other in neighbours)


def join_words(core: list[Token], words: list[str]) -> str:
    """The words spaced as the core's are in the text, but with no line breaks."""
    gaps = [
        " " * any(token.whitespace_ or token.is_space for token in one.doc[one.i : other.i])
        for one, other in pairwise(core)
    ]
    return "".join(word + gap for word, gap in zip(words, [*gaps, ""], strict=True))
