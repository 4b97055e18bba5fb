"""Which capitals a phrase keeps when it moves."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from spacy_coref.lang.en import words as english
from spacy_coref.lang.en.phrases import PHRASES
from spacy_coref.lang.en.rewriting.nouns import NUMBERS, PLURALS, has_plural_ending
from spacy_coref.text.lexicon import word_set
from spacy_coref.text.phrases import POSSESSIVE_MARKS
from spacy_coref.text.sentences import may_take_capital
from spacy_coref.text.spelling import Spelling

if TYPE_CHECKING:
    from spacy.tokens import Token

_COMMON_WORDS = (
    english.PRONOUNS
    | english.DETERMINERS
    | PLURALS
    | NUMBERS
    | word_set(
        "most more other such old young new good bad big small large little poor local modern "
        "narrow wide long short high low hard soft heavy cold hot fresh dry wet early late cheap "
        "public private human social natural simple strong weak false real free daily several "
        "water money time life love food work music rain snow bread coffee tea research science"
    )
)
_COMMON_ENDING = re.compile(r"..(tion|sion|ness|ity|ment|ism|ology|ing|ance|ence|ical|ous|ive)$")
_PEOPLES_ENDING = re.compile(r"(ans?|ese|ish|is|ch|eks?|ews|ims|abs)$")


def has_positional_capital(core: list[Token], spelling: Spelling, *, pronoun: str) -> bool:
    """Whether a phrase starts with a capital only because it started a sentence."""
    first = core[0]
    if not first.text.istitle() or first.text == "I" or not may_take_capital(first):
        return False
    if first.lower_ in english.DETERMINERS:
        # "A Christmas Carol" is a title, and "A Frenchman" is not.
        is_title = all(word.is_title for word in core) and pronoun not in ("he", "she")
        return first.lower_ not in ("a", "an") or not is_title
    if (
        first.text in spelling.names
        or first.text in spelling.terms
        or first.pos_ == "PROPN"
        or first.tag_ in ("NNP", "NNPS")
    ):
        return False
    if len(core) > 1 and core[1].text[0].isupper():  # "New York", but "Two Danes"
        return first.lower_ in NUMBERS | PLURALS
    if len(core) > 2 and english.is_adverb(first.lower_) and english.ends_in_ed(core[1].text):
        return True  # "Newly elected mayor"
    if first.lower_ in _COMMON_WORDS:
        return len(core) > 1 or pronoun not in ("he", "she")
    # "Mark", "Mark's van" and "Mark and Ada" are no less names for there being a word "mark".
    person = len(core) == 1 and pronoun not in ("it", "they")
    owner = len(core) > 1 and core[1].lower_ in POSSESSIVE_MARKS
    if person or owner or (PHRASES.is_coordination(core) and core[-1].is_title):
        return False
    if first.lower_ in spelling.lower_case:
        return True
    if _PEOPLES_ENDING.search(first.text):
        return False
    if first.pos_ or first.tag_:
        return True
    # A name in lower case is the worse fault, so the capital stays unless there is a sign.
    plural = PHRASES.head(core) == first and pronoun == "they" and has_plural_ending(first)
    return plural or bool(_COMMON_ENDING.search(first.text))
