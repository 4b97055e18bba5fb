"""The shape of a mention: its core, its head and its kind.

The core of "Norvel, a unit of Kestrel," is "Norvel". Tags and parses are used where the Doc has
them. Without them, punctuation, capitals and spaCy's stop words decide.
"""

from __future__ import annotations

from enum import IntEnum
from itertools import takewhile
from typing import TYPE_CHECKING

from spacy_coref.text.edges import unglued_text
from spacy_coref.text.lexicon import Lexicon, word_set
from spacy_coref.text.neighbours import is_hyphenated, words_after, words_before
from spacy_coref.text.sentences import SENTENCE_ENDS, starts_paragraph

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

POSSESSIVE_MARKS = word_set("'s ’s ' ’")
_BREAKS = word_set(", ; : ( [ -- — – ， （ 、")
_QUOTES = word_set("\" ' “ ” ‘ ’ « »")
_NAME_SUFFIXES = word_set("Inc. Ltd. Jr.")
_CLAUSE_RELATIONS = word_set("relcl acl acl:relcl advcl advcl:relcl parataxis")


class Kind(IntEnum):
    """How much a mention says about its entity, from least to most."""

    PRONOUN = 0
    CLAUSE = 1  # or a verb that stands for one
    DESCRIPTION = 2
    NAME = 3


class Phrases:
    """The rules for any language. One that can do better overrides those from `is_pronoun` on."""

    # Whether a capital marks a name, even where a tagger says otherwise.
    trusts_capitals = False

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon

    def core(self, mention: Span) -> list[Token]:
        """The words of a mention without its appositions, clauses and possessive ending."""
        words = trim([token for token in mention if not token.is_space])
        needs_tail = False
        for position, word in enumerate(words[1:], 1):
            if (not needs_tail or word.text in _BREAKS) and self._ends_core(words, position):
                short = trim(words[:position])
                if not (needs_tail := self.needs_tail(short)):
                    return short
        return words

    def core_text(self, mention: Span) -> str:
        """The core, on one line."""
        words = self.core(mention) or list(mention)
        if len(words) == 1 and self.has_glued_stop(words[0]):
            return words[0].text[:-1]
        return " ".join(unglued_text(mention.doc[words[0].i : words[-1].i + 1]).split())

    def word(self, token: Token) -> str:
        """In lower case, as the lexicon would list it."""
        return token.lower_[:-1] if self.has_glued_stop(token) else token.lower_

    def has_glued_stop(self, token: Token) -> bool:
        """Whether it is a pronoun that kept its sentence's full stop, as an initial would."""
        if token.text[-1] != "." or token.lower_[:-1] not in self.lexicon.personal_pronouns:
            return False
        before, after = words_before(token, 1), words_after(token, 1)
        # A chapter's number or an initial: "I. M. Pei".
        if not before or before[0].text in SENTENCE_ENDS or starts_paragraph(token):
            return False
        if after and token.whitespace_ and after[0] == token.nbor() and after[0].shape_ == "X.":
            return False
        # "Elizabeth I.", but "Not I."
        last = before[0]
        return (
            not last.text[0].isupper() or last.is_stop or last.lower_ in self.lexicon.speech_verbs
        )

    def head(self, core: list[Token]) -> Token | None:
        """The word that names the entity. A coordination has none."""
        words = self.before_preposition(core)
        if not words or self.is_coordination(words):
            return None
        return next((word for word in reversed(words) if not word.is_punct), words[-1])

    def kind(self, core: list[Token]) -> Kind:
        if not core or self.is_pronoun(core):
            return Kind.PRONOUN
        if self.is_clause(core):
            return Kind.CLAUSE
        last = self.head(core) or core[-1]
        if last.pos_ == "PROPN" or last.tag_ in ("NNP", "NNPS"):
            return Kind.NAME
        if last.pos_ and not self.trusts_capitals:
            return Kind.DESCRIPTION
        if last.like_num and len(core) > 1:  # "Apollo 11"
            last = core[-2]
        capital = not last.text.islower() and last.text != last.lower_
        is_indefinite = core[0].lower_ in self.lexicon.indefinite_articles
        return Kind.NAME if capital and not is_indefinite else Kind.DESCRIPTION

    def is_coordination(self, words: list[Token]) -> bool:
        inner = self.before_preposition(words)[1:-1]
        return any(word.lower_ in self.lexicon.coordinators for word in inner)

    def before_preposition(self, words: list[Token]) -> list[Token]:
        """The words up to the first preposition."""
        for position, word in enumerate(words[1:], 1):
            if self.is_preposition(word) and not is_hyphenated(word):
                return words[:position]
        return words

    def _ends_core(self, words: list[Token], position: int) -> bool:
        word, before = words[position], words[position - 1]
        is_dash = word.text == "-" and word.whitespace_ and before.whitespace_
        if not (is_dash or word.text in _BREAKS):
            return self.starts_tail(words, position)
        rest = words[position + 1 :]
        if word.text in ("–", "-"):  # "the Lyon – Turin Railway"
            phrase = takewhile(lambda other: not (other.is_punct or other.is_stop), rest)
            return bool(word.whitespace_) and not all(
                other.is_title for other in [before, *phrase, *rest[:1]]
            )
        if word.text == "," and rest:
            is_inside = before.pos_ == "ADJ" or rest[0].text in _NAME_SUFFIXES
            return not (is_inside or self.is_list_comma(words, position))
        return word.text != "、"

    def is_pronoun(self, words: list[Token]) -> bool:
        is_listed = len(words) == 1 and words[0].lower_ in self.lexicon.personal_pronouns
        return (is_listed and not words[0].pos_) or looks_like_pronoun(words)

    def is_preposition(self, word: Token) -> bool:
        return word.pos_ == "ADP"

    def is_clause(self, core: list[Token]) -> bool:
        return len(core) == 1 and not core[0].is_title and core[0].pos_ in ("VERB", "AUX")

    def is_dependent(self, core: list[Token]) -> bool:
        """Whether it needs another entity to be understood, as "his aunt" does."""
        return len(core) > 1 and any(w.lower_ in self.lexicon.personal_pronouns for w in core)

    def needs_tail(self, words: list[Token]) -> bool:
        """Whether they say nothing without the rest of their mention: "those" who left."""
        return self.is_pronoun(words)

    def starts_tail(self, words: list[Token], position: int) -> bool:
        """Whether a clause or a phrase that starts here hangs on an earlier one of the words."""
        node = word = words[position]
        while node.dep_ and node.left_edge == word and node.head != node:
            if node.dep_ in _CLAUSE_RELATIONS and words[0].i <= node.head.i < word.i:
                return True
            node = node.head
        return False

    def is_list_comma(self, words: list[Token], position: int) -> bool:
        """Whether a comma parts list items or adjectives, and so does not start an apposition."""
        return False


def trim(words: list[Token]) -> list[Token]:
    """The words without a possessive ending and without stray punctuation at either end."""
    while len(words) > 1:
        first, last = words[0], words[-1]
        quoted = any(word.text in _QUOTES for word in words[1:-1])
        if first.is_punct and first.text not in "#@" and not (first.text in _QUOTES and quoted):
            words = words[1:]
        elif last.text in _QUOTES and any(word.is_quote for word in words[:-1]):
            break
        elif last.lower_ in POSSESSIVE_MARKS or (last.is_punct and last.text not in "%)#"):
            words = words[:-1]
        else:
            break
    return words


def looks_like_pronoun(words: list[Token]) -> bool:
    """By its tag, or else by being a stop word."""
    first = words[0]
    if first.pos_:
        return len(words) == 1 and first.pos_ in ("PRON", "DET")
    if any(word.whitespace_ for word in words[:-1]):
        return False
    # Where a token is a character, a word is several.
    text = "".join(word.text for word in words)
    # Lists of stop words lack the reduced forms, such as Dutch "z'n" and "ie".
    is_reduced = sum(map(str.isalnum, text)) <= 2 and text[1:].islower() and not text.istitle()
    return is_reduced or first.vocab[text].is_stop
