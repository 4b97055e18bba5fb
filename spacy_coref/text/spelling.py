"""How a text spells its words, for a phrase that is to be written into it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from spacy_coref.text.sentences import may_take_capital

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token


@dataclass(frozen=True)
class Spelling:
    lower_case: frozenset[str]  # words seen in lower case
    names: frozenset[str]  # words seen with a capital inside a sentence
    apostrophe: str


def read_spelling(doc: Doc) -> Spelling:
    lower_case, names = set(), set()
    curly, in_sentence = 0, False
    for token in doc:
        text = token.text
        if text.islower():
            lower_case.add(text)
        elif in_sentence and not token.is_sent_start:
            names.add(text)
        in_sentence = text.islower() or text == ","
        curly += ("’" in text) - ("'" in text)
    return Spelling(frozenset(lower_case), frozenset(names), "’" if curly > 0 else "'")


def match_case(text: str, replaced: Token) -> str:
    """The text with the capitals of the word whose place it takes."""
    if replaced.is_upper and len(replaced) > 1:
        return text.upper()
    first_word = text.partition(" ")[0]
    # "iPhone" keeps its form, and "He" inside a sentence is reverent.
    if replaced.text[0].isupper() and first_word.islower() and may_take_capital(replaced):
        return text[0].upper() + text[1:]
    return text
