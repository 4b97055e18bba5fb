"""English noun phrases: their number and their possessives."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import TYPE_CHECKING

from spacy_coref.lang.en import words as english
from spacy_coref.lang.en.phrases import PHRASES
from spacy_coref.lang.en.rewriting.speech import HESITATIONS
from spacy_coref.text.edges import splits_name, unglue
from spacy_coref.text.lexicon import word_set
from spacy_coref.text.neighbours import words_after, words_before
from spacy_coref.text.phrases import POSSESSIVE_MARKS
from spacy_coref.text.sentences import is_paragraph_break

if TYPE_CHECKING:
    from spacy.tokens import Token

PLURALS = word_set(
    "people men women children police cattle folk feet teeth mice geese sheep fish deer youth "
    "personnel clergy criteria phenomena bacteria fungi alumni media both many several few"
)
_SINGULAR_ENDING = re.compile(r"(ss|us|is|ics|news|series|species|means|lens|\bgas|\bbias|os)$")
NUMBERS = word_set("two three four five six seven eight nine ten twelve twenty hundred thousand")
# These stand for nobody in particular: "Everyone took their seat" is not about everyone's seat.
_UNNAMEABLE = re.compile(
    r"(no|none|neither|which|what|whose|whatever|whoever|(some|any|every|no)(one| ?body| ?thing)"
    r"|(each|any|either|every one|some|many|most|few|tens|dozens|hundreds|thousands|millions) of"
    r"|(nearly|almost|about|around|roughly|approximately|over|only|not|at least|more than|up to)"
    r" (all|every|half|\d+)|all those"
    r"|the (following|above|preceding)"  # true only where they stand
    r"|.* (percent|per cent|%) of|the (first|second|third|last|former|latter|other|same|rest)$"
    r")\b(?!-)"
)
_NO_NOUNS = word_set(
    "many much most more few several all both some any these those the of and rather not otherwise"
)
_ADJECTIVE = re.compile(
    r"[A-Z]\w+(ish|ese)|French|Dutch|Swiss|poor|rich|young|old|elderly|dead|sick"
)
_MEASURES = word_set(
    "group pair couple number lot lots kind sort type majority percent rest half dozens hundreds "
    "thousands millions handful series"
)


def can_name(core: list[Token]) -> bool:
    hesitant = any(word.lower_ in HESITATIONS or re.search(r"\w-$", word.text) for word in core)
    hesitant |= any(a.is_stop and a.text == b.text for a, b in pairwise(core))  # "the the van"
    unnameable = _UNNAMEABLE.match(" ".join(word.lower_ for word in core))
    # Where a token inside it runs on, there is no telling which of its halves belongs.
    runs_on = any(unglue(word.text) != word.text and "[" not in word.text for word in core[:-1])
    runs_on |= any(is_paragraph_break(word.text) for word in core[0].doc[core[0].i : core[-1].i])
    # "the tower made entirely" has lost the rest of its clause, and "thirteen" its noun.
    last = core[-1]
    is_adverb = len(core) > 1 and last.is_lower and english.is_adverb(last.text)
    dangles = (
        last.lower_ in _NO_NOUNS
        or is_adverb
        or (len(core) == 1 and last.like_num and last.is_alpha)
    )
    return not (hesitant or unnameable or runs_on or dangles or splits_name(core[0], last))


def is_capacity(core: list[Token]) -> bool:
    """ "As nurses, they knew" says what they are, and not who."""
    before, after = words_before(core[0], 1), words_after(core[-1], 1)
    return [word.text for word in before + after] == ["As", ","]


def is_adjective(core: list[Token]) -> bool:
    """ "The French" and "the poor" are plural, and have no possessive."""
    return core[0].lower_ == "the" and bool(_ADJECTIVE.fullmatch(core[-1].text))


def can_own(core: list[Token]) -> bool:
    """Not if it ends in a clause: "those who left's", "the oath Omar swore's"."""
    has_clause = any(word.text in english.RELATIVES for word in core[1:])
    ends_in_verb = core[-1].text in english.PAST_TENSES or english.ends_in_ed(core[-1].text)
    # The ending of "two of the ship's crew's" is too far from its noun.
    is_far = core[-1].is_lower and len(core) > len(PHRASES.before_preposition(core)) + 3
    # "three of the pilots' bags" would be three bags.
    is_far |= len(core) > 2 and core[1].text == "of" and (core[0].like_num or core[0].is_stop)
    return not (has_clause or (ends_in_verb and len(core) > 2) or is_far or is_adjective(core))


def shorten_owner(core: list[Token]) -> list[Token]:
    """ "the owner's hat", since "the owner of the van's hat" gives the van a hat."""
    short = PHRASES.before_preposition(core)
    last = short[-1]
    measure = last.lower_ in _MEASURES | NUMBERS | PLURALS - {"people", "men", "women"}
    term = len(core) == len(short) + 2 and core[-1].is_lower  # "the point of view"
    return short if last.is_lower and not (measure or term or last.is_stop) else core


def is_plural(core: list[Token], *, called_they: bool) -> bool:
    """A name in -s is plural only if it is called "they", and is no person's: "the Linds"."""
    is_choice = any(word.text == "or" for word in PHRASES.before_preposition(core))
    head = PHRASES.before_preposition(core)[-1] if is_choice else PHRASES.head(core)
    if head is None:
        return called_they or core[0].is_lower
    if head.lower_ in PLURALS or head.lower_.endswith(("smen", "emen", "women")):
        return called_they or head.lower_ in ("people", "men", "women", "children")
    counted = core[0].lower_ in NUMBERS | PLURALS | {"these", "those", "some", "all"}
    if called_they and (
        counted
        or is_adjective(core)
        or any(word.like_num for word in core[: 1 + (core[0].lower_ == "the")])
    ):
        return True
    if head.is_lower and head.tag_ in ("NNS", "NN"):
        return head.tag_ == "NNS"
    if called_they:
        return unglue(head.text).endswith("s") and not unglue(head.text).endswith("ss")
    return head.is_lower and has_plural_ending(head)


def has_plural_ending(word: Token) -> bool:
    text = unglue(word.text)
    return text.endswith("s") and not _SINGULAR_ENDING.search(text.lower())


def possessive_ending(core: list[Token], text: str, *, plural: bool) -> str:
    """ "the owners'" and "the United States'", but "Ines's" and "the boss's"."""
    last = core[-1]
    if last.lower_ in POSSESSIVE_MARKS:
        return ""
    if not text.endswith("s"):
        return "'s"
    if (last.is_lower and last.tag_ == "NNS") or (plural and PHRASES.head(core) == last):
        return "'"
    after_article = text.startswith("the ") and not PHRASES.is_coordination(core)
    return "'" if has_plural_ending(last) and (last.is_lower or after_article) else "'s"
