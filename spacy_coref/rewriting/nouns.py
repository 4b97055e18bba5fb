"""English noun phrases: their number, articles, capitals and possessives."""

import re
from dataclasses import dataclass

from spacy.tokens import Token

from spacy_coref.annotations import phrases
from spacy_coref.annotations import words as english
from spacy_coref.annotations.words import word_set
from spacy_coref.rewriting.setting import Setting, may_take_capital

_PLURALS = word_set(
    "people men women children police cattle folk feet teeth mice geese sheep fish deer youth "
    "personnel clergy criteria phenomena bacteria fungi alumni media both many several few"
)
_SINGULAR_ENDING = re.compile(r"(ss|us|is|ics|news|series|species|means|lens|\bgas|\bbias|os)$")
_NUMBERS = word_set("two three four five six seven eight nine ten twelve twenty hundred thousand")
# These stand for nobody in particular: "Everyone took their seat" is not about everyone's seat.
_UNNAMEABLE = re.compile(
    r"(no|none|neither|which|what|whose|whatever|whoever|(some|any|every|no)(one| ?body| ?thing)"
    r"|(each|any|either|every one|some|many|most|few) of)\b(?!-)"
)
_NO_NOUNS = word_set("many much most more few several all both some any these those the of and")
_ADJECTIVE = re.compile(
    r"[A-Z]\w+(ish|ese)|French|Dutch|Swiss|poor|rich|young|old|elderly|dead|sick"
)
_MEASURES = word_set(
    "group pair couple number lot lots kind sort type majority percent rest half dozens hundreds "
    "thousands millions handful series"
)
# A second mention is definite.
_INDEFINITE = re.compile(
    r"(a lot of|lots of|a number of|a couple of|a great many|so many|such an?|many an?|an?"
    r"|some|any|each|every|several|many|one(?! of\b| hundred| thousand| million)) (?=\S)",
    re.IGNORECASE,
)
_COMMON_WORDS = (
    english.PRONOUNS
    | english.DETERMINERS
    | _PLURALS
    | _NUMBERS
    | word_set(
        "most more other such old young new good bad big small large little poor local modern "
        "water money time life love food work music rain snow bread coffee tea research science"
    )
)
_COMMON_ENDING = re.compile(r"..(tion|sion|ness|ity|ment|ism|ology|ing|ance|ence|ical|ous|ive)$")
_PEOPLES_ENDING = re.compile(r"(ans?|ese|ish|is|ch|eks?|ews|ims|abs)$")


@dataclass(frozen=True)
class Name:
    """What to call an entity, as it would be written inside a sentence."""

    text: str
    plural: bool = False
    # What makes it possessive: "'s", "'" for "the owners", or nothing for "Lloyd's".
    ending: str = "'s"

    def possessive(self, apostrophe: str) -> str:
        return self.text + self.ending.replace("'", apostrophe)


def can_name(core: list[Token]) -> bool:
    """Whether the phrase picks something out, and is whole enough to be repeated."""
    hesitant = any(word.lower_ in ("uh", "um") or re.search(r"\w-$", word.text) for word in core)
    unnameable = _UNNAMEABLE.match(" ".join(word.lower_ for word in core))
    return not (hesitant or unnameable or core[-1].lower_ in _NO_NOUNS)


def is_adjective(core: list[Token]) -> bool:
    """ "The French" and "the poor" are plural, and have no possessive."""
    return core[0].lower_ == "the" and bool(_ADJECTIVE.fullmatch(core[-1].text))


def shorten_owner(core: list[Token]) -> list[Token]:
    """ "the owner's hat", since "the owner of the van's hat" gives the van a hat."""
    short = phrases.before_preposition(core)
    last = short[-1]
    measure = last.lower_ in _MEASURES | _NUMBERS | _PLURALS - {"people", "men", "women"}
    term = len(core) == len(short) + 2 and core[-1].is_lower  # "the point of view"
    return short if last.is_lower and not (measure or term or last.is_stop) else core


def is_plural(core: list[Token], *, called_they: bool) -> bool:
    """A name in -s is plural only if it is called "they", and is no person's: "the Linds"."""
    head = phrases.head(core)
    if head is None:
        return called_they or core[0].is_lower
    if head.lower_ in _PLURALS or head.lower_.endswith(("smen", "emen", "women")):
        return called_they or head.lower_ in ("people", "men", "women", "children")
    counted = core[0].lower_ in _NUMBERS | _PLURALS | {"these", "those", "some", "all"}
    if called_they and (
        counted
        or is_adjective(core)
        or any(word.like_num for word in core[: 1 + (core[0].lower_ == "the")])
    ):
        return True
    if head.is_lower and head.tag_ in ("NNS", "NN"):
        return head.tag_ == "NNS"
    if called_they:
        return head.text.endswith("s") and not head.text.endswith("ss")
    return head.is_lower and _has_plural_ending(head)


def _has_plural_ending(word: Token) -> bool:
    return word.text.endswith("s") and not _SINGULAR_ENDING.search(word.lower_)


def possessive_ending(core: list[Token], *, plural: bool) -> str:
    """ "the owners'" and "the United States'", but "Ines's" and "the boss's"."""
    last = core[-1]
    if last.lower_ in english.POSSESSIVE_MARKS:
        return ""
    if not last.text.endswith("s"):
        return "'s"
    if (last.is_lower and last.tag_ == "NNS") or (plural and phrases.head(core) == last):
        return "'"
    after_article = core[0].lower_ == "the" and not phrases.is_coordination(core)
    return "'" if _has_plural_ending(last) and (last.is_lower or after_article) else "'s"


def make_definite(text: str) -> str:
    if match := _INDEFINITE.match(text):
        # "A Study in Scarlet" kept its capital, so the article is part of a title.
        return text if text[0].isupper() else "the " + text[match.end() :]
    first, _, rest = text.partition(" ")
    if first == "another" and rest:
        return f"the other {rest}"
    return f"the {text}" if first in _NUMBERS and rest and not rest.startswith("of ") else text


def has_positional_capital(core: list[Token], setting: Setting, *, pronoun: str) -> bool:
    """Whether a phrase starts with a capital only because it started a sentence."""
    first = core[0]
    if not first.text.istitle() or first.text == "I" or not may_take_capital(first):
        return False
    if first.lower_ in english.DETERMINERS:
        return first.lower_ not in ("a", "an") or not all(word.is_title for word in core)
    if first.text in setting.names or first.pos_ == "PROPN" or first.tag_ in ("NNP", "NNPS"):
        return False
    if len(core) > 1 and core[1].text[0].isupper():  # "New York", but "Two Danes"
        return first.lower_ in _NUMBERS | _PLURALS
    if first.lower_ in _COMMON_WORDS:
        return len(core) > 1 or pronoun not in ("he", "she")
    # "Mark", "Mark's van" and "Mark and Ada" are no less names for there being a word "mark".
    person = len(core) == 1 and pronoun not in ("it", "they")
    owner = len(core) > 1 and core[1].lower_ in english.POSSESSIVE_MARKS
    if person or owner or (phrases.is_coordination(core) and core[-1].is_title):
        return False
    if first.lower_ in setting.lower_case:
        return True
    if _PEOPLES_ENDING.search(first.text):
        return False
    if first.pos_ or first.tag_:
        return True
    # A name in lower case is the worse fault, so the capital stays unless there is a sign.
    plural = phrases.head(core) == first and pronoun == "they" and _has_plural_ending(first)
    return plural or bool(_COMMON_ENDING.search(first.text))


def match_case(text: str, replaced: Token) -> str:
    """The text with the capitals of the word whose place it takes."""
    if replaced.is_upper and len(replaced) > 1:
        return text.upper()
    first_word = text.partition(" ")[0]
    # "iPhone" keeps its form, and "He" inside a sentence is reverent.
    if replaced.text[0].isupper() and first_word.islower() and may_take_capital(replaced):
        return text[0].upper() + text[1:]
    return text
