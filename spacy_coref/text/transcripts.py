"""The speakers of a transcript, whose lines start with a name and a colon."""

from __future__ import annotations

import re
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from spacy_coref.text.lexicon import Lexicon
from spacy_coref.text.names import JOINERS
from spacy_coref.text.sentences import is_paragraph_break

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

_MAX_LABEL = 24  # tokens
_MAX_NAME = 5  # words
# "Marta", "[00:12] Dr. Rao", "Teo Banda (Chair)"
_LABEL = re.compile(r"(?:[\[(]?\d[\d:.]+[\])]? )?(\w[\w.'’ -]*?)(?: ?[\[(][^\[(]*[\])])? ?")


class Turn(NamedTuple):
    start: int
    end: int
    speaker: str


def find_turns(doc: Doc, lexicon: Lexicon) -> list[Turn]:
    """There are none unless two people speak, and one speaks again or says "I" or "you"."""
    marks = [doc.vocab.strings[mark] for mark in (":", "):")]  # the second is an emoticon to spaCy
    colons = [i for i, orth in enumerate(doc.to_array("ORTH").tolist()) if orth in marks]
    labels = dict(filter(None, (_read_label(doc, colon, lexicon) for colon in colons)))
    speakers = [speaker for speaker, _ in groupby(labels.values())]
    if len(speakers) < 2:
        return []
    # Unless they take turns, these may be a few quoted lines in a text of another kind.
    alternate, turns = len(speakers) > len(set(speakers)), []
    for start, limit in zip(labels, [*labels, len(doc)][1:], strict=True):
        breaks = (token for token in doc[start:limit] if "\n" in token.text)
        if alternate:
            breaks = (b for b in breaks if limit == len(doc) and is_paragraph_break(b.text))
        turns.append(Turn(start, next((token.i for token in breaks), limit), labels[start]))
    personal = lexicon.pronouns.forms(persons=(1, 2)) - {"'s", "’s"}
    words = (token.lower_ for start, end, _ in turns for token in doc[start:end])
    return turns if alternate or not personal.isdisjoint(words) else []


def is_label(span: Span, speaker: str) -> bool:
    """Whether it is the speaker's name before the colon, or before a remark in brackets."""
    return span.text == speaker and span.doc[span.end : span.end + 1].text.startswith(tuple(":(["))


def may_be_one(label: str, other: str) -> bool:
    """Many transcripts give a full name once, as in "JANE DOE:", and then only "DOE:"."""
    fewer, more = sorted((set(own.casefold().split()) for own in (label, other)), key=len)
    return fewer <= more


def _read_label(doc: Doc, colon: int, lexicon: Lexicon) -> tuple[int, str] | None:
    """The first token of the line, and the name, if only a name comes before the colon."""
    earlier = range(colon - 1, max(colon - _MAX_LABEL, -1), -1)
    start = next((i + 1 for i in earlier if "\n" in doc[i].text), 0)
    is_spaced = doc[colon].whitespace_ or doc[colon + 1 : colon + 2].text.isspace()
    if colon - start >= _MAX_LABEL or not is_spaced:
        return None
    if not (label := _LABEL.fullmatch(doc[start : colon + 1].text[:-1].strip())):
        return None
    words = label[1].split()
    is_name = words[0][0].isalpha() and not words[0][0].islower()
    is_name &= all(not word[0].islower() or word in JOINERS for word in words)
    is_field = any(word.lower() in lexicon.field_names for word in (words[0], words[-1]))
    return (start, label[1]) if is_name and not is_field and len(words) <= _MAX_NAME else None
