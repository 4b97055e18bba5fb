"""How a text spells its words, for a phrase that is to be written into it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from spacy_coref.text.definitions import find_terms
from spacy_coref.text.lexicon import Lexicon
from spacy_coref.text.phrases import POSSESSIVE_MARKS
from spacy_coref.text.sentences import may_take_capital

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

# A given name that comes with fewer of a surname's uses than this is no rival for it.
_RIVAL_SHARE = 0.1


@dataclass(frozen=True)
class Spelling:
    lower_case: frozenset[str]  # words seen in lower case
    names: frozenset[str]  # words seen with a capital inside a sentence
    nouns: frozenset[str]  # words seen after an article
    bare: frozenset[str]  # words with a capital that were seen without a possessive ending
    terms: frozenset[str]  # those that the text defines
    given_names: Mapping[str, set[str]]  # in lower case, by the word that they came before
    apostrophe: str


def read_spelling(doc: Doc, lexicon: Lexicon) -> Spelling:
    lower_case, names, nouns, bare = set(), set(), set(), set()
    articles = lexicon.definite_articles | lexicon.indefinite_articles
    texts = ["", *(token.text for token in doc), ""]
    pairs: Counter[tuple[str, str]] = Counter()
    curly = 0
    for token, before, text, after in zip(doc, texts, texts[1:], texts[2:], strict=False):
        if text.islower():
            lower_case.add(text)
            if before.lower() in articles:
                nouns.add(text)
        else:
            if (before.islower() or before == ",") and not token.is_sent_start:
                names.add(text)
            if after not in POSSESSIVE_MARKS:
                bare.add(text)
            if before.istitle() and before.isalpha() and not token.nbor(-1).is_stop:
                pairs[before.lower(), text] += 1
        curly += ("’" in text) - ("'" in text)
    uses, given_names = Counter(texts), defaultdict(set)
    for (given, surname), count in pairs.items():
        is_title = given in lexicon.title_of or given in lexicon.offices or given in lower_case
        if not is_title and count >= _RIVAL_SHARE * uses[surname]:
            given_names[surname].add(given)
    # An acronym in brackets is a name like any other.
    terms = {term.text for _, term in find_terms(doc) if not term.text.isupper()}
    return Spelling(
        lower_case=frozenset(lower_case),
        names=frozenset(names),
        nouns=frozenset(nouns),
        bare=frozenset(bare),
        terms=frozenset(terms),
        given_names=dict(given_names),
        apostrophe="’" if curly > 0 else "'",
    )


def match_case(text: str, replaced: Token) -> str:
    """The text with the capitals of the word whose place it takes."""
    if replaced.is_upper and len(replaced) > 1:
        return text.upper()
    first_word = text.partition(" ")[0]
    # "iPhone" keeps its form, and "He" inside a sentence is reverent.
    if replaced.text[0].isupper() and first_word.islower() and may_take_capital(replaced):
        return text[0].upper() + text[1:]
    return text
