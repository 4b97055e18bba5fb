"""Any language that has no folder of its own."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spacy_coref.lang import Language, en
from spacy_coref.lang.grammar import Grammar
from spacy_coref.text.lexicon import Lexicon
from spacy_coref.text.phrases import Phrases, looks_like_pronoun

if TYPE_CHECKING:
    from spacy.tokens import Token


class _Phrases(Phrases):
    def is_pronoun(self, words: list[Token]) -> bool:
        """Not by the English table: "He" is a Chinese name, and "her" is German for "hither"."""
        return looks_like_pronoun(words)


# A multilingual pipeline reads English too, and other languages borrow its "Dr." and "Sir". So
# phrases are read with its words, but nothing that links mentions is.
_PHRASES = _Phrases(en.LANGUAGE.lexicon)
_LEXICON = Lexicon(opening_quotes="„‘「", closing_quotes="」", turning_quotes="“”«»")
LANGUAGE = Language(_LEXICON, _PHRASES, Grammar(_LEXICON, _PHRASES))
