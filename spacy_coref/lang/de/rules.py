"""German gives every noun a capital, and says "you" with the words for "she" and "they"."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

from spacy_coref.lang.grammar import Pronoun
from spacy_coref.lang.listed import ListedGrammar, ListedPhrases, is_capitalised
from spacy_coref.text.lexicon import word_set
from spacy_coref.text.neighbours import lowered, words_after, words_before
from spacy_coref.text.sentences import may_take_capital

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_GENITIVES = word_set("des der eines einer dieses dieser seines seiner ihres ihrer")
_WITH_ARTICLE = word_set("im am vom zum zur beim")
_VERBS_OF_YOU = word_set(
    "seid habt könnt wollt müsst müßt sollt dürft wisst wißt werdet wart wärt hattet hättet "
    "würdet seht gebt nehmt fahrt lasst"
)
# How far back to look for the start of a speech.
_SPEECH_WORDS = 100


class GermanPhrases(ListedPhrases):
    def is_preposition(self, word: Token) -> bool:
        """A genitive ends the phrase's own words too: "der Chef des Konzerns"."""
        is_genitive = word.text in _GENITIVES and word.i > 0 and word.nbor(-1).is_title
        is_genitive = is_genitive and word.nbor(-1).lower_ not in self.lexicon.prepositions
        return is_genitive or super().is_preposition(word)

    def is_name(self, words: list[Token]) -> bool:
        """A noun without an article, two nouns in a row, or an acronym."""
        if words[0].i and words[0].nbor(-1).lower_ in _WITH_ARTICLE and len(words) == 1:
            return words[0].is_upper
        first = self.word(words[0])
        has_determiner = first in self.lexicon.determiners or first in _WITH_ARTICLE
        own = [word for word in words[has_determiner:] if not word.is_punct]
        if not has_determiner and len(own) == 1:
            return is_capitalised(own[0])
        # At the start of a sentence, an adjective has a capital too.
        if not has_determiner and words[0].is_stop:
            own = own[1:]
        is_bare = not has_determiner and len(own) > 1 and is_capitalised(own[0])
        is_pair = any(is_capitalised(a) and is_capitalised(b) for a, b in pairwise(own))
        is_acronym = any(word.is_upper and word.is_alpha and len(word) > 1 for word in own)
        return is_pair or is_acronym or (is_bare and not may_take_capital(own[0]))


class GermanGrammar(ListedGrammar):
    def find_pronoun(self, mention: Span) -> Pronoun | None:
        return None if _may_be_you(mention[0]) else super().find_pronoun(mention)


def _may_be_you(token: Token) -> bool:
    if token.lower_ != "sie" and not token.lower_.startswith(("ihr", "ihnen")):
        return False
    [before], [after] = lowered(words_before(token, 1), 1), lowered(words_after(token, 1), 1)
    if token.lower_ == "ihr" and not _VERBS_OF_YOU.isdisjoint((before, after)):
        return True
    if not token.is_title:
        return False
    if not may_take_capital(token):
        return True
    # In a speech, "Sie haben" is most often said to somebody.
    return _in_speech(token) and (token.lower_ != "sie" or after == "sind" or after.endswith("n"))


def _in_speech(token: Token) -> bool:
    """Whether the last quotation mark before it opens, as its spacing shows."""
    for word in words_before(token, _SPEECH_WORDS):
        if word.is_quote and word.text not in "'’":
            is_apart = not word.i or word.nbor(-1).whitespace_ or word.nbor(-1).is_space
            return bool(is_apart) and not word.whitespace_
    return False
