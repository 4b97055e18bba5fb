"""Where a token is not a word: a tokenizer joins "Banda.[2", and splits "he/him"."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

# A note's number, a dash, or a word that followed punctuation without a space. "it", "me" and
# the like also end web addresses, which seldom come after a word without capitals or digits.
_GLUED = re.compile(
    r"(?<=[^\W_])(?:[.,;:!?\"”’')]*(?:\[|[¹²³⁰⁴-⁹]+$(?<![m\d][²³]))|[.,;:!?]*(?:--|—)|[,;!?][^\W\d]"
    r"|(?<=[a-z]{3})\.\d{1,3}$|\.(?:[Ss]?[Hh]e|[Hh]is|[Hh]er|[Tt]he[ymn]?|their|[Ww]e|[Ii]|you|my|and|but|this)$)"
)
_ABBREVIATION = re.compile(r"(\w\.)+\w|Inc|Ltd|Co|Corp|Jr|Sr", re.IGNORECASE)
# What may touch a word in prose.
_OPENERS = "\"'“‘„«¿¡([*_>—–….,;:!?"
_CLOSERS = "\"'”’»)]*_<—–….,;:!?["
_HYPHENS = "-‐‑\u00ad"
_PAIRS = (("(", ")"), ("[", "]"), ("{", "}"), ("<", ">"))


def unglue(text: str) -> str:
    """The word that a token starts with."""
    if not (glued := _GLUED.search(text)):
        return text
    word = text[: glued.start()]
    return f"{word}." if glued[0][0] == "." and _ABBREVIATION.fullmatch(word) else word


def unglued_text(span: Span) -> str:
    return span.text.removesuffix(span[-1].text) + unglue(span[-1].text)


def is_whole(text: str) -> bool:
    """Whether a phrase closes all that it opens."""
    return all(text.count(a) == text.count(b) for a, b in _PAIRS) and text.count("`") % 2 == 0


def splits_name(first: Token, last: Token) -> bool:
    """Whether these tokens have only one half of a name such as "Berg-Lind"."""
    sides = (first.doc[max(first.i - 2, 0) : first.i + 1], last.doc[last.i : last.i + 3])
    return any(
        re.fullmatch(rf"\w+[{_HYPHENS}]\w+", side.text) and side.text.istitle() and len(side) == 3
        for side in sides
    )


def stands_apart(first: Token, last: Token) -> bool:
    """Whether these tokens are words of their own, and no part of a longer one or of a formula."""
    doc = first.doc
    before = "".join(token.text_with_ws for token in doc[max(first.i - 3, 0) : first.i])
    after = last.whitespace_ + doc[last.i + 1 : last.i + 3].text
    # A word that was divided at the end of a line, or where that line has been joined to the next.
    if re.search(rf"[^\W\d_][{_HYPHENS}]\s+$", before):
        return False
    opens = not before or before[-1].isspace() or before[-1] in _OPENERS or before.endswith("--")
    closes = not after or after[0].isspace() or after[0] in _CLOSERS or after.startswith("--")
    return opens and closes
