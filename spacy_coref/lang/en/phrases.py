"""The shape of an English mention. Function words stand in for a tagger and a parser."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spacy_coref.lang.en import clauses, cores
from spacy_coref.lang.en import words as english
from spacy_coref.lang.en.lexicon import LEXICON
from spacy_coref.text.phrases import Phrases

if TYPE_CHECKING:
    from spacy.tokens import Token

_NEED_AN_ANTECEDENT = english.PRONOUNS - english.DEMONSTRATIVES


class EnglishPhrases(Phrases):
    # A tagger may take "Ines" for a plural noun.
    trusts_capitals = True

    def is_pronoun(self, words: list[Token]) -> bool:
        if len(words) == 1 and words[0].text in ("US", "IT", "WHO"):
            return False
        if len(words) == 1 and words[0].text == "I.":  # kept whole, as if it were an initial
            return True
        # "she herself", "all of them", "you two"
        fillers = ("of", "and", "or", "two", "three", "guys", "other", "own", ",")
        return words[0].lower_ in english.PRONOUNS and all(
            word.lower_ in english.PRONOUNS or word.lower_ in fillers for word in words
        )

    def is_preposition(self, word: Token) -> bool:
        return word.text in english.PREPOSITIONS

    def is_clause(self, core: list[Token]) -> bool:
        if len(core) > 1:
            return clauses.is_clause(core, is_coordination=self.is_coordination(core))
        is_tagged = core[0].pos_ and not core[0].is_title
        return super().is_clause(core) if is_tagged else clauses.is_verb(core[0])

    def is_dependent(self, core: list[Token]) -> bool:
        return len(core) > 1 and any(word.lower_ in _NEED_AN_ANTECEDENT for word in core)

    def needs_tail(self, words: list[Token]) -> bool:
        return self.is_pronoun(words) or words[-1].lower_ in ("one", "ones")  # "the one in red"

    def starts_tail(self, words: list[Token], position: int) -> bool:
        if words[position].text in cores.NAMING:
            return False
        return super().starts_tail(words, position) or cores.starts_tail(words, position)

    def is_list_comma(self, words: list[Token], position: int) -> bool:
        before, rest = words[position - 1], words[position + 1 :]
        start = next((other for other in rest if not other.is_punct), rest[0])
        if start.lower_ in english.RELATIVES | english.PREPOSITIONS | english.AUXILIARIES:
            return False
        has_and = any(other.text in ("and", "&") for other in self.before_preposition(rest))
        if has_and and not self.is_coordination(words[:position]):
            # "Ines, Omar and Ada" is a list, and "Ines, a poet and painter" is not.
            is_plural = position == 1 and before.text.endswith("s") and start.text.endswith("s")
            return before.is_title == start.is_title or is_plural
        # "a tall, thin man"
        after_determiner = position > 1 and words[0].lower_ in english.DETERMINERS
        plain = start.is_lower and not start.is_stop and not start.text.endswith(("ing", "ly"))
        adjectives = after_determiner and before.is_lower and plain and len(rest) > 1
        return not before.pos_ and adjectives and not rest[1].is_stop


PHRASES = EnglishPhrases(LEXICON)
