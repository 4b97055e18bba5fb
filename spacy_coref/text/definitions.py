"""Terms that a text defines in brackets, as contracts do: Norvel Inc. (the "Company")."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

# '(hereinafter referred to as the "' has this many tokens between its bracket and its quote.
_MAX_LEAD = 6
_MAX_TERM = 4


def find_terms(doc: Doc) -> Iterator[tuple[int, Span]]:
    """Each term, and the position of the bracket that opens its definition."""
    for bracket in (token for token in doc if token.text == "("):
        inside = doc[bracket.i + 1 : bracket.i + _MAX_LEAD + _MAX_TERM + 3]
        lead = list(takewhile(lambda word: word.is_lower or word.text == ",", inside))
        if len(lead) > _MAX_LEAD or len(lead) == len(inside) or not inside[len(lead)].is_quote:
            continue
        rest = inside[len(lead) + 1 :]
        rest = rest[rest[:1].text == "the" :]
        size = len(list(takewhile(lambda word: word.is_title or word.is_upper, rest)))
        closing = [word for word in rest[size : size + 2] if word.text != ","]
        if 0 < size <= _MAX_TERM and closing and closing[0].is_quote:
            yield bracket.i, rest[:size]
