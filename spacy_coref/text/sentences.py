"""Where sentences and paragraphs start, in a text that does not say."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import TYPE_CHECKING

from spacy_coref.text.neighbours import REACH, words_after, words_before

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

# Trained models read the guesses made with these, so a change alters their results.
_ENDS = ".!?…。！？؟"
SENTENCE_ENDS = frozenset(_ENDS)
_HEADING_TOKENS = 20


def guess_sentence_starts(words: Iterable[str], spaced: Iterable[bool]) -> Iterator[bool]:
    """For each word, given whether whitespace comes before it.

    Good enough to place windows and count distance, though "Capt. Vane" will fool it.
    """
    ended = False
    for word, is_spaced in zip(words, spaced, strict=True):
        closing = not is_spaced and not word[0].isalnum()
        yield ended and not closing and not word[0].islower()
        ended = not word.strip(_ENDS) or (ended and closing)


def starts_sentence(token: Token) -> bool:
    """By the Doc's sentences where it has them, and otherwise by punctuation."""
    if token.is_sent_start is not None:
        return token.is_sent_start
    if token.is_punct or token.is_space:
        return is_paragraph_break(token.text)
    for other in reversed(list(token.doc[max(token.i - REACH, 0) : token.i])):
        if set(other.text) <= SENTENCE_ENDS:
            return not token.is_lower
        if not (other.is_space or other.is_quote or other.is_bracket):
            break
    return False


def words_around(token: Token) -> list[Token]:
    """The token and its nearest words, within its sentence and its quotation."""

    def goes_on(word: Token) -> bool:
        return not (word.text in SENTENCE_ENDS or word.is_quote)

    before = takewhile(goes_on, words_before(token, REACH))
    return [*reversed(list(before)), token, *takewhile(goes_on, words_after(token, REACH))]


def is_paragraph_break(text: str) -> bool:
    return text.count("\n") > 1 and text.isspace()


def starts_paragraph(word: Token) -> bool:
    return word.i > 0 and word.nbor(-1).is_space and is_paragraph_break(word.nbor(-1).text)


def in_heading(word: Token) -> bool:
    """Whether it is in a short line that stands apart, and does not end as a sentence does."""
    if not (line := _short_line(word)):
        return False
    doc, start, end = word.doc, line.start - 1, line.end
    if any(other.text in SENTENCE_ENDS for other in line) or line[-1].text in ",;:":
        return False
    is_apart = start < 0 or is_paragraph_break(doc[start].text)
    return line.text.isupper() or (is_apart and is_paragraph_break(doc[end].text))


def in_title_case(word: Token) -> bool:
    """Whether it is in a short line where all words have capitals, so that they mark no name."""
    line = _short_line(word)
    return line is not None and all(other.is_stop or not other.is_lower for other in line)


def _short_line(word: Token) -> Span | None:
    doc = word.doc
    earlier = range(word.i - 1, max(word.i - _HEADING_TOKENS, -1), -1)
    later = range(word.i + 1, min(word.i + _HEADING_TOKENS, len(doc) - 1))
    start, end = (next((i for i in side if "\n" in doc[i].text), -1) for side in (earlier, later))
    return None if end < 0 or end - start > _HEADING_TOKENS else doc[start + 1 : end]


def may_take_capital(token: Token) -> bool:
    """Whether any word would have a capital here, as it opens a sentence, a line or a quotation."""
    before = words_before(token, 1)
    if not before or token.is_sent_start or "\n" in token.nbor(-1).text:
        return True
    return not (before[0].is_alpha or before[0].text in (",", ";"))
