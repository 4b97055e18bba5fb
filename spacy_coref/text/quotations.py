"""Where a text quotes someone."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from spacy_coref.text.dashes import dashed_lines, spoken_parts
from spacy_coref.text.lexicon import Lexicon
from spacy_coref.text.sentences import starts_paragraph

if TYPE_CHECKING:
    from spacy.tokens import Token

# Curly quotes cost a byte-level encoder two or three wordpieces each, and say nothing more.
STRAIGHT = str.maketrans("“”„‘’", '"""\'\'')
# What a model counts between two mentions, in straightened text of any language. Trained models
# depend on it.
COUNTED_MARKS = frozenset('"«»「」')

# More words of narration than this end a conversation.
MAX_PAUSE = 150
# Words in a tag that interrupts a speech. After a longer one, someone else may be speaking.
MAX_TAG = 20

_SINGLE = "'‘’‚‹›"
_PAUSES = ",.;:!?-—_"
_AFTER_A_DASH = re.compile("(?:--|—)(['‘])[A-Z_]")


@dataclass(frozen=True)
class Quotation:
    """Positions of its two marks among the words, or of its neighbours where it has no mark.

    An unclosed one ends with its paragraph, so `closing` can be past the last word.
    """

    opening: int
    closing: int
    is_opened: bool = True
    is_closed: bool = True

    @property
    def start(self) -> int:
        """Its first word, which is its opening mark if it has one."""
        return self.opening + (not self.is_opened)

    @property
    def end(self) -> int:
        return self.closing + self.is_closed

    def tokens(self, words: list[Token]) -> tuple[int, int]:
        return words[self.start].i, words[self.end - 1].i + 1


def find_quotations(words: list[Token], lexicon: Lexicon) -> list[Quotation]:
    """In the order of their openings. `words` has no whitespace tokens."""
    marked = _between_marks(words, lexicon)
    found, reach, done = list(marked), 0, 0
    for line in dashed_lines(words):
        while done < len(marked) and marked[done].opening < line.start:
            reach, done = max(reach, marked[done].end), done + 1
        if reach <= line.start:
            for part in spoken_parts(words, line, lexicon):
                is_first = part.start == line.start
                found.append(Quotation(part.start - (not is_first), part.stop, is_first, False))
    return sorted(found, key=lambda quotation: quotation.opening)


def _between_marks(words: list[Token], lexicon: Lexicon) -> list[Quotation]:
    marks = {*"\"'’", *lexicon.opening_quotes, *lexicon.closing_quotes, *lexicon.turning_quotes}
    found = []
    unclosed: list[tuple[bool, int]] = []  # whether its marks are single, and its place
    for place, word in enumerate(words):
        if unclosed and starts_paragraph(word):
            # A speech of several paragraphs opens each, and closes only the last.
            found += [Quotation(opening, place, is_closed=False) for _, opening in unclosed]
            unclosed.clear()
        if not word.is_alpha and (mark := _mark_in(word.text, marks)):
            kind = mark in _SINGLE
            own = [depth for depth, (other, _) in enumerate(unclosed) if other == kind]
            opens = _opens(words, place, mark, lexicon, is_open=bool(own))
            if opens is None and not own and found and _resumes(words, place, found[-1], lexicon):
                opens = True
            if own and opens is not None:
                found.append(Quotation(unclosed[own[0]][1], place))
                del unclosed[own[0] :]
            if opens:
                unclosed.append((kind, place))
    found += [Quotation(opening, len(words), is_closed=False) for _, opening in unclosed]
    return sorted(found, key=lambda quotation: quotation.opening)


def _resumes(words: list[Token], place: int, last: Quotation, lexicon: Lexicon) -> bool:
    """Before a small letter, a single mark is an apostrophe unless: 'I sold it,' he said, 'to'."""
    tag = words[last.closing : place]
    if not 2 < len(tag) <= MAX_TAG or tag[0].text not in _SINGLE or tag[-1].text not in ",;":
        return False
    is_spaced = (
        bool(tag[-1].whitespace_ or tag[-1].nbor().is_space) and not words[place].whitespace_
    )
    return is_spaced and any(word.text in lexicon.speech_verbs for word in tag)


def _mark_in(text: str, marks: set[str]) -> str | None:
    """The tokenizer leaves a mark inside a word such as `said--"Well`."""
    if glued := _AFTER_A_DASH.search(text):
        return glued[1]
    return (
        text if text in marks else next((c for c in text if c in marks and c not in _SINGLE), None)
    )


def _opens(
    words: list[Token], place: int, mark: str, lexicon: Lexicon, *, is_open: bool
) -> bool | None:
    """Whether a mark opens or closes. None for an apostrophe."""
    word = words[place]
    before = words[place - 1].text if place else "."
    after = words[place + 1].text if place + 1 < len(words) else "."
    if mark in _SINGLE and after.lower() in lexicon.elisions and not word.whitespace_:
        return None
    if mark in lexicon.closing_quotes:
        return False
    if mark in lexicon.opening_quotes or (mark in _SINGLE and word.text != mark):
        return True
    spaced_before = not place or bool(word.nbor(-1).whitespace_ or word.nbor(-1).is_space)
    spaced_after = bool(word.whitespace_) or not word.doc[word.i + 1 : word.i + 2].text.strip()
    if mark in _SINGLE:
        if is_open and before[-1] in _PAUSES and (spaced_after or not spaced_before):
            return False
        if is_open and lexicon.stops_follow_quotes and after in ",." and not spaced_before:
            return False
        starts = after[0].isupper() or after[0] == "_"
        return True if spaced_before and not spaced_after and starts else None
    if word.text == mark and spaced_before != spaced_after:
        return spaced_before
    # The spacing tells nothing, so marks alternate, unless a speech tag follows.
    return not is_open and not (before in ",?!" and after.islower())
