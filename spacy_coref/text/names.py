"""Which mentions are names, and whether two names could be one person's."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

from spacy_coref.text.lexicon import Lexicon
from spacy_coref.text.phrases import Phrases

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

# What may stand inside a name: "Catherine de Bourgh", "Mary-Ann", "Bank of England".
_JOINERS = frozenset("- . of de du da di del della la le van von der den ter bin ibn al".split())
# "Huck" may be short for "Huckleberry", but two letters begin too many names.
_MIN_PREFIX = 3


@dataclass(frozen=True)
class Name:
    """Two mentions with equal names are taken to be one entity."""

    words: tuple[str, ...]  # in lower case, without titles
    rank: str = ""
    gender: str = ""
    style: str = ""  # what else tells namesakes apart: "Queen" Mary, "young" Mr. Vane
    nameless: int | None = None  # the number of an entity that is in the cast without a name


def read_name(
    mention: Span, lexicon: Lexicon, phrases: Phrases, proper: Container[str]
) -> tuple[Name, int] | None:
    """The name that the mention is, and where its last word is in the Doc.

    A word alone must be among the `proper` ones, as any word has a capital at a sentence's start.
    """
    if not any(token.text[0].isupper() for token in mention):
        return None
    if phrases.is_pronoun(tokens := phrases.core(mention)):
        return None
    start = next((i for i, token in enumerate(tokens) if token.lower_ not in lexicon.epithets), 0)
    lead, tokens = [token.lower_ for token in tokens[:start]], tokens[start:]
    if not tokens or not _is_name_word(tokens[0]) or not _is_name_word(tokens[-1]):
        return None
    if not all(_is_name_word(token) or token.text in _JOINERS for token in tokens):
        return None
    words = [token.lower_.rstrip(".") for token in tokens if token.text not in _JOINERS]
    if len(words) == 1:
        # "the Queen" is one person, and "Sir" is anyone.
        is_definite = len(lead) == 1 and lead[0] in lexicon.definite_articles
        is_title = words[0] in lexicon.title_of
        if not is_definite if is_title else words[0] not in proper:
            return None
    n_titles = next((i for i, word in enumerate(words[:-1]) if word not in lexicon.title_of), -1)
    titles, words = words[:n_titles], words[n_titles:]
    if tokens[0].is_stop and not titles and tokens[0].lower_ not in proper:
        return None
    rows = [lexicon.title_of[title] for title in titles]
    rank = next((row.rank for row in rows if row.rank), "")
    gender = next((row.gender for row in rows if row.gender), "")
    styles = [word for word in lead if titles and word in lexicon.ages]
    styles += [title for title in titles if not lexicon.title_of[title].rank]
    return Name(tuple(words), rank, gender, next(iter(styles), "")), tokens[-1].i


def proper_words(words: list[Token]) -> set[str]:
    """Those that have a capital where no sentence starts, other than for emphasis."""
    pairs = pairwise(words)
    inner = (word for before, word in pairs if before.text[-1].isalpha() or before.text == ",")
    found = {w.lower_.rstrip(".") for w in inner if _is_name_word(w) and not w.is_upper}
    return {word for word in found if len(word) > 1}


def _is_name_word(token: Token) -> bool:
    return token.text[0].isupper()


def is_part(part: Name, whole: Name, lexicon: Lexicon) -> bool:
    """Whether the words of `part` are in `whole`, in order, perhaps in shorter or pet forms."""
    if not 0 < len(part.words) <= len(whole.words):
        return False
    # "Philip" is no part of "Aged P.": something more than an initial must agree.
    if len(part.words) == 1:
        whole = Name(tuple(word for word in whole.words if len(word) > 1))
    # A surname is never clipped: Mr. Wood is not Mr. Woodhouse.
    surname = len(part.words) - 1 if part.rank or len(part.words) > 1 else None
    rest = iter(whole.words)
    return all(
        any(_are_alike(a, b, lexicon) or (place != surname and _is_clipped(a, b)) for b in rest)
        for place, a in enumerate(part.words)
    )


def _are_alike(a: str, b: str, lexicon: Lexicon) -> bool:
    formal = lexicon.formal_names
    return a == b or (a in formal and b in formal and bool(formal[a] & formal[b]))


def _is_clipped(a: str, b: str) -> bool:
    short, long = sorted((a, b), key=len)
    # "Vanes" is the family, and "Roberta" is not Robert.
    is_shorter = len(short) == 1 or (len(short) >= _MIN_PREFIX and len(long) > len(short) + 2)
    return is_shorter and long.startswith(short)
