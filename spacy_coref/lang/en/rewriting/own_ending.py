"""Whether an "'s" belongs to the name, as in "Macy's cut jobs", or says that it owns something."""

from __future__ import annotations

from itertools import takewhile
from typing import TYPE_CHECKING

from spacy_coref.lang.en import words as english
from spacy_coref.text.neighbours import lowered, words_after
from spacy_coref.text.sentences import may_take_capital
from spacy_coref.text.spelling import Spelling

if TYPE_CHECKING:
    from spacy.tokens import Token

_REACH = 10
_NEVER_OWNED = (
    english.AUXILIARIES
    | english.PREPOSITIONS
    | english.DETERMINERS
    | english.PRONOUNS
    | english.CONJUNCTIONS
    | {"but", "also", "yesterday", "today"}
) - {"every", "one"}
_NEW_CLAUSE = english.RELATIVES | english.CONJUNCTIONS | {"but", "as", "after", "because", "to"}


def has_own_ending(core: list[Token], spelling: Spelling) -> bool | None:
    """For the name of a thing. None where the words around it do not tell."""
    last = core[-1]
    ending = last.doc[last.i + 1 : last.i + 2]
    if ending.text not in ("'s", "’s") or not last.text[0].isupper() or last.text in spelling.bare:
        return False
    following = words_after(ending[0], _REACH)
    first, second = lowered(following, 2)
    if first in _NEVER_OWNED or first in ("", ".", ",", ";", ":", "!", "?", ")"):
        return True
    if following[0].tag_ in ("VBD", "VBZ"):
        return True
    if not (following[0].is_lower and english.may_be_finite(first)):
        return False
    if second in english.ARTICLES | {"its", "it"}:
        return True
    # The clause needs a verb. If no later word can be one, it is this.
    clause = list(
        takewhile(
            lambda w: w.text not in _NEW_CLAUSE and (w.text == "-" or not w.is_punct), following[1:]
        )
    )
    is_subject = may_take_capital(core[0])
    if any(english.is_finite(word.text) for word in clause) or second == "of":
        return False
    if first.endswith("s"):  # "Lind's sells maps", but "Norvel's profits rise"
        is_verb = first.removesuffix("s") in english.VERBS and second not in english.VERBS
        return (is_verb or None) if is_subject else False
    return True if is_subject else None
