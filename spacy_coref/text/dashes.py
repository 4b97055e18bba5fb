"""Speech that opens with a dash and has no closing mark: —Sit down, he said."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from spacy_coref.text.lexicon import Lexicon
from spacy_coref.text.phrases import Phrases
from spacy_coref.text.sentences import SENTENCE_ENDS, starts_paragraph

if TYPE_CHECKING:
    from spacy.tokens import Token

# A hyphen opens the items of a list.
_DASHES = ("—", "―", "–", "--")
# Words between a speech and its tag's verb: "the old man" said.
_MAX_SUBJECT = 3


def dashed_lines(words: list[Token]) -> Iterator[range]:
    """Those that end as a sentence does, which a signature or an epigraph's source does not."""
    starts = {place for place in range(len(words)) if _opens_line(words, place)}
    for start in sorted(starts):
        later = range(start + 1, len(words))
        end = next((i for i in later if i in starts or starts_paragraph(words[i])), len(words))
        if end > start + 1 and words[end - 1].text[-1] in SENTENCE_ENDS:
            yield range(start, end)


def _opens_line(words: list[Token], place: int) -> bool:
    word = words[place]
    if not word.text.startswith(_DASHES):
        return False
    letters = (c for other in words[place : place + 3] for c in other.text if c.isalnum())
    if not next(letters, "").isupper():
        return False
    if not place or starts_paragraph(word):
        return True
    return "\n" in word.nbor(-1).text and words[place - 1].text[-1] in {*SENTENCE_ENDS, ":"}


def spoken_parts(words: list[Token], line: range, lexicon: Lexicon) -> Iterator[range]:
    """The line without its tag."""
    tag = next((i for i in line[2:] if _starts_tag(words, range(i, line.stop), lexicon)), line.stop)
    yield range(line.start, tag)
    inside = range(tag + 1, line.stop)
    if tag < line.stop and words[tag].text.startswith(_DASHES):
        stop = next((i for i in inside if any(d in words[i].text for d in _DASHES)), line.stop)
        rest = range(next((i for i in inside if i > stop and words[i].is_alpha), 0), line.stop)
        is_spoken = rest.start > 0
    else:
        is_glued = Phrases(lexicon).has_glued_stop
        stops = (i for i in inside if words[i].text in ",;:.?!" or is_glued(words[i]))
        stop = next(stops, line.stop)
        rest, personal = range(stop + 1, line.stop), lexicon.pronouns.forms(persons=(1, 2))
        # No mark tells more speech from narration, but the words may.
        is_spoken = any(words[i].lower_ in personal or words[i].text in "?!" for i in rest)
    if is_spoken:
        yield rest


def _starts_tag(words: list[Token], rest: range, lexicon: Lexicon) -> bool:
    first, before = words[rest.start], words[rest.start - 1]
    if first.text.startswith(_DASHES):
        # As in Spanish, where a tag stands between dashes that touch it.
        return bool(before.whitespace_) and not first.whitespace_
    if before.text not in ",?!":
        return False
    for place in rest[: _MAX_SUBJECT + 1]:
        if words[place].text in lexicon.speech_verbs:
            return True
        if words[place].is_punct:
            break
    return False
