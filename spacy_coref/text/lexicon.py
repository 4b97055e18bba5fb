"""The form of a language's word lists. The lists themselves are in `lang/`."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

MASCULINE, FEMININE = "masculine", "feminine"
SPEAKER, LISTENER, WE, THEY = "speaker", "listener", "we", "they"


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


class PronounSet(NamedTuple):
    """A row of a pronoun table. A cell holds any number of forms, with spaces between them."""

    person: int
    referent: str  # one of the six above, or empty if the forms do not tell
    subject: str
    object: str
    determiner: str  # "my"
    possessive: str  # "mine"
    reflexive: str


CASES = PronounSet._fields[2:]


class PronounTable:
    def __init__(self, *rows: tuple[int, str, str, str, str, str, str]) -> None:
        self.rows = [PronounSet(*row) for row in rows]

    @cached_property
    def sets(self) -> Mapping[str, str]:
        """For each form, the subject that names its set: "she" for "her"."""
        # A row without a determiner collects rare forms of several sets.
        return _unambiguous((row, row.subject.split()[0]) for row in self.rows if row.determiner)

    @cached_property
    def referents(self) -> Mapping[str, str]:
        """Whom each form stands for, where it tells."""
        return _unambiguous((row, row.referent) for row in self.rows)

    def forms(
        self, *cases: str, persons: Container[int] = (1, 2, 3), referent: str | None = None
    ) -> frozenset[str]:
        """The forms in these cases, or in all of them."""
        return frozenset(
            form
            for row in self.rows
            if row.person in persons and referent in (None, row.referent)
            for case in cases or CASES
            for form in getattr(row, case).split()
        )


def _unambiguous(values: Iterable[tuple[PronounSet, str]]) -> dict[str, str]:
    """Each form with its rows' value, if they agree: French "son" is "his" and "her"."""
    found: dict[str, set[str]] = defaultdict(set)
    for row, value in values:
        for form in " ".join(getattr(row, case) for case in CASES).split():
            found[form].add(value)
    return {form: value for form, (value, *others) in found.items() if value and not others}


class Title(NamedTuple):
    """What stands before a name: "Mrs.", "Captain", "Aunt"."""

    spellings: str  # without full stops, and with spaces between them
    rank: str = ""  # a person has only one, and a title without one goes with any
    gender: str = ""
    is_courtesy: bool = False  # says so little that a name is no fuller for it


@dataclass(frozen=True)
class Lexicon:
    """All in lower case. Any list may be left empty, and capitals and punctuation then decide."""

    pronouns: PronounTable = field(default_factory=PronounTable)
    other_pronouns: frozenset[str] = frozenset()  # "this", "someone"
    relatives: frozenset[str] = frozenset()  # those that open a clause with no comma before it
    prepositions: frozenset[str] = frozenset()
    genitive_endings: Sequence[str] = ()  # those that stay in their word's token: German "Annas"
    titles: Sequence[Title] = ()
    titles_lack_capitals: bool = False  # as in "fru Holm"
    offices: frozenset[str] = frozenset()  # "minister", "coach"
    # Straight quotes, and the apostrophe as a closing one, are known in every language.
    opening_quotes: str = "“‘"
    closing_quotes: str = "”"
    turning_quotes: str = ""  # those that open or close, as their spacing shows
    stops_follow_quotes: bool = False  # as in the Dutch ‘Ik ga’, zei hij
    # Before these words, a single quote is an apostrophe: ’Tis.
    elisions: frozenset[str] = frozenset()
    speech_verbs: frozenset[str] = frozenset()
    # What may come before a name, and says nothing of who has it.
    epithets: frozenset[str] = frozenset()
    # The epithets that, before a title, tell a parent from a child.
    ages: frozenset[str] = frozenset()
    # What anyone may be called in speech, besides a title.
    addresses: frozenset[str] = frozenset()
    # Each is a given name and its pet forms, with spaces between them.
    pet_names: Sequence[str] = ()
    determiners: frozenset[str] = frozenset()
    definite_articles: frozenset[str] = frozenset()
    indefinite_articles: frozenset[str] = frozenset()
    is_adverb: Callable[[str], bool] | None = None
    # What starts a line with a colon, and is no speaker: "note", "subject".
    field_names: frozenset[str] = frozenset()
    before_parties: frozenset[str] = frozenset()  # a contract is "between" them
    coordinators: frozenset[str] = frozenset()  # "and", "or"
    auxiliaries: frozenset[str] = frozenset()  # "has", "shall"
    copulas: frozenset[str] = frozenset()  # "is", "became"

    @property
    def persons(self) -> Mapping[str, str]:
        return self.pronouns.referents

    @cached_property
    def personal_pronouns(self) -> frozenset[str]:
        return self.pronouns.forms()

    @cached_property
    def all_pronouns(self) -> frozenset[str]:
        return self.personal_pronouns | self.other_pronouns | self.relatives

    @cached_property
    def title_of(self) -> Mapping[str, Title]:
        return {word: title for title in self.titles for word in title.spellings.split()}

    @cached_property
    def formal_names(self) -> Mapping[str, set[str]]:
        """The given names that a word may stand for."""
        table: dict[str, set[str]] = {}
        for names in map(str.split, self.pet_names):
            for name in names:
                table.setdefault(name, set()).add(names[0])
        return table
