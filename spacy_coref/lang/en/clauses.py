"""Which English mentions are clauses or verbs, by their words alone."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

from spacy_coref.lang.en import pronouns
from spacy_coref.lang.en import words as english
from spacy_coref.text.lexicon import word_set

if TYPE_CHECKING:
    from spacy.tokens import Token

_VERBS = english.PAST_TENSES | english.PARTICIPLES | english.AUXILIARIES
_IMPERATIVES = word_set(
    "add ask avoid buy call check choose come cut do find get give go keep leave let look make "
    "pay put read remove say see sell send start stop take tell try turn use wait wash write"
)
_BEFORE_VERBS = pronouns.SUBJECTS - {"you", "it"} | word_set("who n't n’t not never also")
_PARTICLES = word_set("out up off down away together")
_OBJECTS = english.ARTICLES | pronouns.POSSESSIVE_DETERMINERS | pronouns.OBJECTS - {"you"}


def is_clause(words: list[Token], *, is_coordination: bool) -> bool:
    """For a mention of several words."""
    first = words[0]
    if first.lower_ in pronouns.SUBJECTS and not is_coordination:
        return first.text != "IT"
    if _opens_clause(words) or (len(words) == 2 and first.is_lower and _has_particle(first)):
        return True
    # "tie them up", "Start the engine"
    if words[1].text in ("him", "them", "me", "us") and not first.is_stop:
        return True
    if first.lower_ in english.VERBS | english.PAST_TENSES and words[1].text in _OBJECTS:
        return words[-1].is_lower or first.is_lower
    return any(
        word.text in english.AUXILIARIES and before.lower_ not in english.DETERMINERS
        for before, word in pairwise(words)
        if word.text not in ("will", "can", "being", "might")
    )


def _opens_clause(words: list[Token]) -> bool:
    """ "for Omar to go", "that the van died", but not "that van" or "For Whom the Bell Tolls"."""
    first, second = words[:2]
    if first.lower_ == "that":
        return second.lower_ in english.DETERMINERS | pronouns.SUBJECTS | {"there"}
    if first.lower_ == "for":
        return first.is_lower or not second.is_title
    return first.lower_ in ("to", "how", "why", "whether", "if")


def _has_particle(word: Token) -> bool:
    """ "work out", "bringing together"."""
    after = word.doc[word.i + 1 : word.i + 2].text
    return after in _PARTICLES and word.lower_ not in english.DETERMINERS


def is_verb(word: Token) -> bool:
    """Whether an untagged mention of one word is a verb, as in: "Sales grew. It was news"."""
    before = word.nbor(-1).lower_ if word.i else ""
    after = word.nbor() if word.i + 1 < len(word.doc) else word
    if not word.is_lower:
        return word.lower_ in _IMPERATIVES and not before.isalpha()
    if english.ends_in_ed(word.text) or word.text in _VERBS or before in _BEFORE_VERBS:
        return True
    if word.text.endswith("s"):
        return False
    phrasal = _has_particle(word) and (word.text.endswith("ing") or word.text in _IMPERATIVES)
    if phrasal or (before.endswith("ly") and after.text == "that"):
        return True
    takes_object = after.lower_ in _OBJECTS or (
        word.text.endswith("ing") and after != word and after.is_alpha and not after.is_stop
    )
    return (
        takes_object
        or (before in english.AUXILIARIES and before not in ("has", "have", "had"))
        or (before == "to" and word.text in _IMPERATIVES)
    )
