"""The parts of a name, which mentions are names, and whether two could be one person's."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from spacy_coref.text.lexicon import Lexicon, word_set
from spacy_coref.text.phrases import Phrases

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

# What may stand inside a name: "Catherine de Bourgh", "Mary-Ann", "Bank of England".
JOINERS = word_set("- . of de d' d’ du da di del della la le van von der den ter bin ibn al")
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
    character: str = ""  # whose name it is, if a cast file says so


class NameParts(NamedTuple):
    """In lower case, as in "poor old", "mr" and "john vane"."""

    epithets: list[str]
    titles: list[str]
    words: list[str]  # at least the last word, even if that is a title


def split_name(words: Sequence[str], lexicon: Lexicon) -> NameParts:
    """The parts of a name, without its full stops and the particles inside it."""
    start = next((i for i, word in enumerate(words) if word.lower() not in lexicon.epithets), 0)
    rest = [word.lower().rstrip(".") for word in words[start:] if word not in JOINERS]
    n_titles = next((i for i, word in enumerate(rest[:-1]) if word not in lexicon.title_of), -1)
    return NameParts([word.lower() for word in words[:start]], rest[:n_titles], rest[n_titles:])


def read_name(
    mention: Span, lexicon: Lexicon, phrases: Phrases, proper: Container[str]
) -> tuple[Name, int] | None:
    """The name that the mention is, and where its last word is in the Doc.

    A word alone must be among the `proper` ones, as any word has a capital at a sentence's start.
    """
    if not any(map(_is_name_word, mention)) or phrases.is_pronoun(core := phrases.core(mention)):
        return None
    # "said I. Silver nodded" would give Silver an initial that parts him from John Silver.
    if phrases.has_glued_stop(core[0]):
        return None
    epithets, titles, words = split_name([token.text for token in core], lexicon)
    tokens = core[len(epithets) :]
    while lexicon.titles_lack_capitals and tokens[1:] and tokens[0].text in lexicon.title_of:
        tokens = tokens[1:]
    if not _is_name_word(tokens[0]) or not _is_name_word(tokens[-1]):
        return None
    if not all(_is_name_word(token) or token.text in JOINERS for token in tokens):
        return None
    if len(words) == 1 and not titles:
        # "the Queen" is one person, and "Sir" is anyone.
        is_definite = len(epithets) == 1 and epithets[0] in lexicon.definite_articles
        if not (is_definite if words[0] in lexicon.title_of else words[0] in proper):
            return None
    if tokens[0].is_stop and not titles and tokens[0].lower_ not in proper:
        return None
    return name_of([token.text for token in core], lexicon), tokens[-1].i


def name_of(texts: Sequence[str], lexicon: Lexicon) -> Name:
    epithets, titles, words = split_name(texts, lexicon)
    rows = [lexicon.title_of[title] for title in titles]
    rank = next((row.rank for row in rows if row.rank), "")
    gender = next((row.gender for row in rows if row.gender), "")
    styles = [word for word in epithets if titles and word in lexicon.ages]
    styles += [title for title, row in zip(titles, rows, strict=True) if not row.rank]
    return Name(tuple(words), rank, gender, next(iter(styles), ""))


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
