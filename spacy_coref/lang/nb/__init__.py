"""Norwegian Bokmål."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from spacy_coref.lang import Language
from spacy_coref.lang.grammar import Pronoun
from spacy_coref.lang.listed import ListedGrammar, ListedPhrases
from spacy_coref.lang.nb.lexicon import LEXICON
from spacy_coref.text.sentences import may_take_capital

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

# "His", or a noun with its article attached. "-sen" and "-a" end too many names.
_MAY_BE_COMMON = re.compile(r"Hans|(\w{2,}((?<!s)en|et|ene)|(Jent|Kon|Dam|Mor|Barn)a)s?")
# Tokens on either side in which a word may show itself to be a name.
_REACH = 300


class NorwegianPhrases(ListedPhrases):
    def is_pronoun(self, words: list[Token]) -> bool:
        """With a capital, "Hans" is as often the name as "his"."""
        may_be_name = words[0].text == "Hans" and words[0].pos_ not in ("PRON", "DET")
        return not may_be_name and super().is_pronoun(words)

    def is_name(self, words: list[Token]) -> bool:
        """At the start of a sentence, "Hagen" may be a man or "the garden"."""
        word = words[0]
        if len(words) == 1 and _MAY_BE_COMMON.fullmatch(word.text) and may_take_capital(word):
            around = word.doc[max(word.i - _REACH, 0) : word.i + _REACH]
            return any(other.orth == word.orth and not may_take_capital(other) for other in around)
        return super().is_name(words)


class NorwegianGrammar(ListedGrammar):
    def find_pronoun(self, mention: Span) -> Pronoun | None:
        """With a capital inside a sentence, "they" is the polite "you"."""
        is_you = mention.text in ("De", "Dem", "Deres") and not may_take_capital(mention[0])
        return None if is_you else super().find_pronoun(mention)


LANGUAGE = Language.from_lexicon(LEXICON, phrases=NorwegianPhrases, grammar=NorwegianGrammar)
