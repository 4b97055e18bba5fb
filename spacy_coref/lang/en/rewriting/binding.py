"""Pronouns that are tied to an earlier word of their sentence, in a way that no name is."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spacy_coref.lang.en import words as english
from spacy_coref.lang.en.phrases import PHRASES
from spacy_coref.lang.en.rewriting.nouns import NUMBERS, is_plural
from spacy_coref.lang.grammar import Pronoun
from spacy_coref.text.lexicon import word_set
from spacy_coref.text.phrases import POSSESSIVE_MARKS

if TYPE_CHECKING:
    from spacy.tokens import Token

_QUANTIFIERS = word_set("all most many some few any")
_DEFINITE = (english.DETERMINERS | NUMBERS | {"both", "several"}) - _QUANTIFIERS


def is_bound(pronoun: Pronoun, core: list[Token]) -> bool:
    """In "Users forget their keys", each has their own. "Users' keys" would be anybody's."""
    if pronoun.form not in ("their", "theirs") or not is_plural(core, called_they=True):
        return False
    words = PHRASES.before_preposition(core)
    is_named = not words[-1].is_lower and len(words) > 1
    is_definite = any(
        word.lower_ in _DEFINITE | POSSESSIVE_MARKS or word.like_num for word in words
    )
    return not (is_named or is_definite)
