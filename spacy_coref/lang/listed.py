"""Rules for a language whose word lists stand in for a tagger. They allow only brackets."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from spacy_coref.lang.grammar import Grammar, Pronoun, Slot, Wording
from spacy_coref.text.edges import unglue
from spacy_coref.text.lexicon import Lexicon
from spacy_coref.text.names import JOINERS
from spacy_coref.text.neighbours import join_words, words_after
from spacy_coref.text.phrases import Kind, Phrases
from spacy_coref.text.sentences import may_take_capital
from spacy_coref.text.spelling import Spelling

if TYPE_CHECKING:
    from spacy.tokens import Span, Token


class ListedPhrases(Phrases):
    """An article is never a mention, so "la" or "die" on its own is a pronoun."""

    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__(lexicon)
        self._possessives = lexicon.pronouns.forms("determiner")

    def word(self, token: Token) -> str:
        # The French tokenizer leaves "dit-il" its hyphen.
        return super().word(token).replace("’", "'").removeprefix("-") or token.text

    def is_pronoun(self, words: list[Token]) -> bool:
        first = words[0]
        is_in_capitals = len(words) == 1 and first.is_upper and len(first) > 1  # "LA", "UN"
        if is_in_capitals and any(w.is_lower for w in first.doc[max(first.i - 1, 0) : first.i + 2]):
            return False
        is_tagged = len(words) == 1 and first.pos_ in ("PRON", "DET")
        return is_tagged or self.listed_form(words) in self.lexicon.all_pronouns

    def listed_form(self, words: list[Token]) -> str:
        """As a list would have it, though a tokenizer splits "z'n" and "celui-ci"."""
        if len(words) == 1:
            return self.word(words[0])
        return "".join(word.lower_ + word.whitespace_ for word in words).strip().replace("’", "'")

    def is_preposition(self, word: Token) -> bool:
        is_listed = word.text.replace("’", "'") in self.lexicon.prepositions
        return is_listed and not self._is_in_name(word)

    def _is_in_name(self, word: Token) -> bool:
        """As in "Ursula von der Leyen", and not in "la Banque de France"."""
        if word.text not in JOINERS or not word.i or not word.nbor(-1).is_title:
            return False
        has_article = word.i > 1 and self.word(word.nbor(-2)) in self.lexicon.determiners
        after = (other for other in words_after(word, 2) if other.text not in JOINERS)
        return next(after, word).is_title and not has_article

    def is_dependent(self, core: list[Token]) -> bool:
        return len(core) > 1 and self.word(core[0]) in self._possessives

    def starts_tail(self, words: list[Token], position: int) -> bool:
        first, *rest = (self.word(word) for word in words[position : position + 2])
        relatives = self.lexicon.relatives
        is_led = first in self.lexicon.prepositions and not relatives.isdisjoint(rest)
        return first in relatives or is_led or super().starts_tail(words, position)

    def kind(self, core: list[Token]) -> Kind:
        if not core or self.is_pronoun(core):
            return Kind.PRONOUN
        if self.is_clause(core):
            return Kind.CLAUSE
        words = self.before_preposition(core)
        if self.word(words[0]) in self.lexicon.indefinite_articles:
            return Kind.DESCRIPTION
        is_tagged = any(word.pos_ == "PROPN" for word in words)
        return Kind.NAME if is_tagged or self.is_name(words) else Kind.DESCRIPTION

    def is_name(self, words: list[Token]) -> bool:
        """By capitals. `words` is a phrase up to its first preposition."""
        first, rest = words[0], [word for word in words[1:] if word.text[0].isalpha()]
        if self.word(first) in self.lexicon.determiners and rest:
            return is_capitalised(rest[0]) or is_capitalised(rest[-1])
        return is_capitalised(rest[-1] if rest else first)


class ListedGrammar(Grammar):
    phrases: ListedPhrases

    def find_pronoun(self, mention: Span) -> Pronoun | None:
        core = list(mention)
        is_third = self.phrases.listed_form(core) in self._third_person
        return Pronoun(core[0], core[-1]) if is_third and self.phrases.is_pronoun(core) else None

    def name_in(self, mention: Span, *, is_person: bool) -> list[Token]:
        """Without the preposition of "au maire" or "a María", but with that of "de Gaulle"."""
        first, *rest = core = self.phrases.core(mention)
        word, lexicon = self.phrases.word(first), self.phrases.lexicon
        if not rest or word not in lexicon.prepositions or word in lexicon.determiners:
            return core
        is_particle = word in JOINERS and (rest[0].is_title or rest[0].text in JOINERS)
        is_in_name = first.is_title and not may_take_capital(first)
        return core if is_particle or is_in_name else rest

    def can_name(self, core: list[Token], spelling: Spelling, *, is_person: bool) -> bool:
        """Not by a function word."""
        return not (len(core) == 1 and core[0].is_lower and core[0].is_stop)

    def word(
        self, mention: Span, slot: Slot, spelling: Spelling, inner: Callable[[Token], str | None]
    ) -> Wording | None:
        core = self.name_in(mention, is_person=slot.is_person)
        texts = [unglue(word.text) for word in core]
        first = self.phrases.word(core[0])
        if (
            len(core) > 1
            and first in self.phrases.lexicon.determiners
            and may_take_capital(core[0])
        ):
            texts[0] = texts[0].lower()
        return Wording(join_words(core, texts))


def is_capitalised(word: Token) -> bool:
    return word.text != word.lower_
