"""A person's name without the words that introduce it, and roles that only look like names."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from spacy_coref.lang.en import words as english
from spacy_coref.lang.en.occupations import OCCUPATIONS
from spacy_coref.lang.en.phrases import PHRASES
from spacy_coref.lang.en.titles import OFFICES
from spacy_coref.text.lexicon import word_set
from spacy_coref.text.names import JOINERS
from spacy_coref.text.phrases import POSSESSIVE_MARKS
from spacy_coref.text.spelling import Spelling

if TYPE_CHECKING:
    from spacy.tokens import Token

_ROLES = OFFICES | word_set(
    "king queen prince princess duke duchess earl pope bishop emperor empress company corporation "
    "firm bank government administration state court committee council board commission agency "
    "department ministry university college school church party army navy act bill agreement "
    "contract service group club team city"
)
_PEOPLE = _ROLES.union(OCCUPATIONS) | word_set(
    "person child kid baby friend guest adult teen victim witness suspect individual human spouse "
    "family couple crew staff band crowd audience public jury panel class community population "
    "generation country nation union organization organisation business office military "
    "opposition majority society charity institute hospital network squad side unit pair"
)
_DOER = re.compile(r"..(er|or|ist|ant|[^m]ent|ian|ee|ate|man|body|one)$")
# These end a name, and are not a second word of it.
_NUMERALS = word_set("I II III IV V VI VII VIII Jr. Jr Sr. Sr")


def without_introduction(core: list[Token]) -> list[Token]:
    """ "Dana Okafor" for "Finance Minister Dana Okafor". A lone surname keeps its last title."""
    start = len(core)
    while start and _continues_name(core, start - 1):
        start -= 1
    # The "de" of "de Gaulle" stays, but not the hyphen of "ex-President".
    while start < len(core) and core[start].is_punct:
        start += 1
    if start in (0, len(core)) or core[-1].is_lower:
        return core
    if PHRASES.is_coordination(core) and core[start - 1].is_stop:
        return core
    before = core[start - 1]
    if _is_office(before):
        is_full = sum(word.text not in _NUMERALS for word in core[start:]) > 1
        name = core[start - (before.text[0].isupper() and not is_full) :]
    elif before.is_lower and before.is_alpha and not before.is_stop:
        name = core[start:]
    else:
        return core
    # In "the king of ancient Rome" and "the wife of President Lind", it is another's name.
    is_others = any(word.text in english.PREPOSITIONS for word in core[: start - 1][-4:])
    is_own = not is_others or before.text == "State"
    surnames = {"king", "pope", "bishop"} if len(name) > 1 else set()
    return name if is_own and name[-1].lower_ not in _ROLES - surnames else core


def _continues_name(core: list[Token], position: int) -> bool:
    word = core[position]
    if word.lower_ in POSSESSIVE_MARKS or (_is_office(word) and position + 1 < len(core)):
        return False
    return word.text[0].isupper() or word.text in JOINERS - {"of"}


def _is_office(word: Token) -> bool:
    before = word.doc[max(word.i - 2, 0) : word.i].text
    return word.lower_.rstrip(".") in OFFICES or f"{before} {word}" == "Secretary of State"


def is_cut_short(core: list[Token]) -> bool:
    """Whether the name goes on after it, as "Paul" does in "Paul Lind Jr."."""
    last = core[-1]
    following = last.doc[last.i + 1 : last.i + 2]
    goes_on = last.is_title and last.whitespace_ and following.text.istitle()
    return bool(goes_on) and not following[0].is_stop and not following[0].is_sent_start


def may_be_they(core: list[Token]) -> bool:
    """Whether a singular phrase may be a person or a body of people. "A bag" is neither."""
    head = PHRASES.head(core) or core[-1]
    if core[0].lower_.rstrip(".") in ("mr", "mrs", "ms", "miss"):
        return False
    return not head.is_lower or head.text in _PEOPLE or bool(_DOER.search(head.text))


def is_role(core: list[Token], spelling: Spelling) -> bool:
    """Whether its capitals mark an office or a defined term: "the Mayor", "the Lender"."""
    words = core[core[0].lower_ in english.DETERMINERS :]
    if " ".join(word.text for word in words) in spelling.terms:
        return True
    if not words or not words[-1].is_title or len(PHRASES.before_preposition(words)) < len(words):
        return False
    head = words[-1].lower_
    if len(words) == 1 < len(core):
        return head in _ROLES or head in spelling.lower_case
    return head in OFFICES
