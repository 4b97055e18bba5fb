"""The article of a phrase that is repeated."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from spacy_coref.lang.en import words as english
from spacy_coref.lang.en.rewriting.nouns import NUMBERS
from spacy_coref.text.lexicon import word_set
from spacy_coref.text.phrases import POSSESSIVE_MARKS

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_OFFICES = word_set(
    "president king queen prince princess duke duchess earl bishop archbishop emperor empress "
    "pope governor mayor minister secretary chancellor director chairman head speaker university"
)
# A second mention is definite.
_INDEFINITE = re.compile(
    r"(a lot of|lots of|a number of|a couple of|a great many|so many|(an? )?certain|such an?"
    r"|many an?|such|an?|some|any|each|every|several|many"
    r"|one(?! of\b| hundred| thousand| million)) (?=\S)",
    re.IGNORECASE,
)


def lacks_article(core: list[Token], mention: Span, text: str, *, is_person: bool) -> bool:
    """Whether "the" must come before the core, which is written as `text` inside a sentence."""
    first = core[0]
    if first.is_title and first.lower_ in _OFFICES:  # "Philip, King of Spain"
        return len(core) > 2 and core[1].text == "of"
    # Without their tail, "riders who were late" would be riders at large.
    tail = mention.doc[core[-1].i + 1 : mention.end]
    restricted = len(tail) > 1 and tail[0].is_alpha
    has_determiner = first.is_stop or first.like_num or first.lower_ in english.DETERMINERS
    has_owner = any(word.lower_ in POSSESSIVE_MARKS for word in core)
    common = not text[0].isupper() and core[-1].lower_ == text[-len(core[-1]) :]
    # In "her son and baby daughter", one word serves both.
    is_shared = is_person and len(core) > 1 and core[-1].is_lower
    has_determiner &= not (is_shared and "-" in text.split()[0])  # "8-year-old"
    return (restricted or is_shared) and common and not (has_determiner or has_owner)


def make_definite(text: str) -> str:
    text = re.sub(r"^both (?=.* and )", "", text)
    text = re.sub(
        r"^(both|all) (of )?(the )?(?!(of|my|our|your|these|those) |.*['’]s )", "the ", text
    )
    if re.match("an? ", text):  # "a pen and a knife"
        text = re.sub(r"(,| and) an? ", r"\1 the ", text)
    if match := _INDEFINITE.match(text):
        # "A Study in Scarlet" kept its capital, so the article is part of a title.
        return text if text[0].isupper() else "the " + text[match.end() :]
    first, _, rest = text.partition(" ")
    is_count = bool(re.fullmatch(r"\d{1,3}(,\d{3})*", first)) and text.endswith("s")
    if first == "another" and rest:
        return f"the other {rest}"
    return (
        f"the {text}"
        if (first in NUMBERS or is_count) and rest and not rest.startswith("of ")
        else text
    )
