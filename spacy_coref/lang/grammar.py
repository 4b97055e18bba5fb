"""What rewriting asks of a language. The answers here suit any, and allow only brackets."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from spacy_coref.text.edges import unglue
from spacy_coref.text.lexicon import Lexicon
from spacy_coref.text.neighbours import join_words
from spacy_coref.text.phrases import Kind, Phrases
from spacy_coref.text.spelling import Spelling

if TYPE_CHECKING:
    from spacy.tokens import Span, Token


class Change(NamedTuple):
    """Characters of the source that are to give way to `text`."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Pronoun:
    """A pronoun in the text, with any verb that is contracted onto it."""

    token: Token
    last: Token
    form: str = ""  # in lower case: "them"
    subject_form: str = ""  # "they"
    contraction: str = ""  # without its apostrophe: "re"


@dataclass(frozen=True)
class Slot:
    """Where an entity is to be named."""

    place: Token
    pronoun: str = ""  # the subject form of the pronoun that could stand there, if known
    possessive: bool = False

    @property
    def is_person(self) -> bool:
        return self.pronoun in ("he", "she", "i", "you")


@dataclass(frozen=True)
class Wording:
    """What to call an entity, as it would be written inside a sentence."""

    text: str
    plural: bool = False
    # What makes it possessive: "'s", "'" for "the owners", or nothing for "Lloyd's".
    ending: str = ""

    def possessive(self, apostrophe: str) -> str:
        apostrophe = next((mark for mark in "’'" if mark in self.text), apostrophe)
        return self.text + self.ending.replace("'", apostrophe)


class Grammar:
    """A language that overrides the `replace_` methods also sets `can_replace`."""

    can_replace = False

    def __init__(self, lexicon: Lexicon, phrases: Phrases) -> None:
        self.phrases = phrases
        pronouns = lexicon.pronouns
        others = pronouns.forms(persons=(1, 2)) | pronouns.forms("reflexive")
        cases = ("subject", "object", "determiner", "possessive")
        self._third_person = pronouns.forms(*cases, persons=(3,))
        self._never_named = others - self._third_person

    def find_pronoun(self, mention: Span) -> Pronoun | None:
        """The third-person pronoun that a mention is."""
        core = self.phrases.core(mention)
        if not core or self.phrases.kind(core) is not Kind.PRONOUN:
            return None
        is_other = {"Person=1", "Person=2", "Reflex=Yes"} & set(core[0].morph)
        return (
            None if is_other or core[0].lower_ in self._never_named else Pronoun(core[0], core[-1])
        )

    def find_participant(self, token: Token) -> Pronoun | None:
        """The "I" or "you" that a token is, in any of its forms. Those are its `subject_form`."""
        return None

    def is_lookalike(self, pronoun: Pronoun) -> bool:
        """Whether it may be a name, half a word or a slip of the pen, and no such pronoun."""
        return False

    def is_bound(self, pronoun: Pronoun, core: list[Token]) -> bool:
        """Whether it stands for each in turn of those whom this phrase covers."""
        return False

    def is_foreign(self, words: Sequence[Token]) -> bool:
        """Whether these words are plainly in another language."""
        return False

    def is_hesitant(self, token: Token) -> bool:
        """Whether there is an "um" near it."""
        return False

    def is_possessive(self, token: Token) -> bool:
        return False

    def depends_on_speaker(self, word: Token) -> bool:
        """Whether it is a word like "my", which means someone else in another's speech."""
        return False

    def description_slot(self, core: list[Token], spelling: Spelling) -> Slot | None:
        """None if a name should not be given for this description."""
        return Slot(core[0])

    def name_in(self, mention: Span, *, is_person: bool) -> list[Token]:
        """The words of a mention that are worth repeating."""
        return self.phrases.core(mention)

    def is_role(self, core: list[Token], spelling: Spelling) -> bool:
        """Whether it describes its entity in spite of its capitals, as "the Mayor" does."""
        return False

    def can_name(self, core: list[Token], spelling: Spelling, *, is_person: bool) -> bool:
        """Whether the phrase picks something out, and is whole enough to be repeated."""
        return True

    def word(
        self, mention: Span, slot: Slot, spelling: Spelling, inner: Callable[[Token], str | None]
    ) -> Wording | None:
        """The mention as it would stand in the slot. None if it does not fit.

        `inner` gives what to write for one of its words: a name for "his" in "his sister".
        """
        core = self.phrases.core(mention)
        # Without tags, a lone word in lower case may be a pronoun that no list has.
        unsure = len(core) == 1 and core[0].is_lower and not core[0].pos_
        return None if unsure else Wording(join_words(core, [unglue(w.text) for w in core]))

    def join(self, parts: Sequence[Wording], slot: Slot) -> Wording | None:
        """A group by the names of its members. None if it does not fit."""
        return Wording(", ".join(part.text for part in parts), plural=True)

    def replace_pronoun(self, pronoun: Pronoun, name: Wording, spelling: Spelling) -> list[Change]:
        """The changes that put the name in. There are none if the sentence would not survive."""
        return []

    def replace_participant(
        self, pronoun: Pronoun, name: Wording, spelling: Spelling
    ) -> list[Change]:
        """The same for "I" or "you"."""
        return []

    def replace_description(
        self, mention: Span, name: Wording, spelling: Spelling, *, end: int
    ) -> list[Change]:
        """The same for a description. Tokens from `end` on must be left alone."""
        return []

    def must_stay(self, pronoun: Pronoun) -> bool:
        """Whether there is no room for a noun here."""
        return False
