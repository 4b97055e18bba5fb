"""A Doc without its markup. The model and the rewriter read this, and so need know of no markup."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from spacy.tokens import Doc, Span, SpanGroup

from spacy_coref.annotations import markup
from spacy_coref.annotations.context import INFO_KEY, SPEAKERS_KEY
from spacy_coref.annotations.offsets import locate, stored_spans
from spacy_coref.formats.markup.escaping import decode

# Not the parse, which a parser has built around the markup.
_COPIED: list[int | str] = ["LEMMA", "TAG", "POS", "MORPH"]
_BREAKS = {markup.LINE: "\n", markup.BLOCK: "\n\n"}
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_MAX_CODE = 30  # characters


@dataclass(slots=True)
class _Word:
    text: str
    # Its tokens in the source. Whitespace has the next word's start and the last word's end.
    start: int
    end: int
    starts_sentence: bool | None
    space: bool = False


class Prose:
    """It holds only offsets into the source, and so never keeps that Doc alive."""

    def __init__(self, source: Doc, info: markup.MarkupInfo, keys: Iterable[str] = ()) -> None:
        """`keys` are span groups to bring along, besides those that the model always reads."""
        self.info = info
        self.labels = markup.get_markup_labels(source)
        words = list(_read_words(source, self.labels, is_encoded=info.format is not None))
        self.starts, self.ends = [word.start for word in words], [word.end for word in words]
        has_sentences = len(source) > 1 and source.has_annotation("SENT_START")
        self.doc = Doc(
            source.vocab,
            words=[word.text for word in words],
            spaces=[word.space for word in words],
            sent_starts=[word.starts_sentence if has_sentences else None for word in words],
        )
        columns: Any = source.to_array(_COPIED).reshape(-1, len(_COPIED))[self.starts]
        columns[[word.end <= word.start for word in words]] = 0
        if columns.any():
            self.doc.from_array(_COPIED, columns)
        self.doc.user_data |= {k: v for k, v in source.user_data.items() if isinstance(k, str)}
        for key in {SPEAKERS_KEY, INFO_KEY, *keys} & source.spans.keys():
            self._copy_group(source, key)

    def from_source(self, start: int, end: int) -> tuple[int, int]:
        """The words among some tokens of the source. There may be none."""
        first = bisect_right(self.ends, start)
        return first, max(first, bisect_left(self.starts, end)) if start < end else first

    def to_source(self, start: int, end: int) -> tuple[int, int]:
        return self.starts[start], self.ends[end - 1]

    def span(self, source: Span) -> Span:
        return self.doc[slice(*self.from_source(source.start, source.end))]

    def is_code(self, word: int) -> bool:
        return self.labels[self.starts[word]] == markup.CODE

    def _copy_group(self, source: Doc, key: str) -> None:
        group, spans = source.spans[key], []
        for span in stored_spans(group):
            start, end = self.from_source(*locate(source, span, key, expand=True))
            if start < end:
                spans.append(Span(self.doc, start, end, span.label))
        self.doc.spans[key] = SpanGroup(self.doc, name=key, spans=spans, attrs=dict(group.attrs))


def read_prose(doc: Doc, keys: Iterable[str] = ()) -> Prose | None:
    """None for a Doc of plain text."""
    info = markup.get_markup_info(doc)
    return None if info is None else Prose(doc, info, keys)


def _read_words(doc: Doc, labels: list[str], *, is_encoded: bool) -> Iterator[_Word]:
    """The tokens of the prose. A word is changed until the next one has been asked for."""
    last: _Word | None = None
    gap, starts_sentence = "", False
    for token, label in zip(doc, labels, strict=True):
        i, text = token.i, decode(token.text) if is_encoded else token.text
        starts_sentence |= bool(token.is_sent_start)
        if label not in ("", markup.CODE) or text.isspace():
            # Markup between two line ends must not turn them into a blank line.
            space = _BREAKS.get(label, "") if label else text
            gap = max(gap, space, key=lambda own: (own.count("\n"), len(own)))
        elif last and labels[i - 1] == markup.IN_WORD and not (label or gap or last.space):
            last.text, last.end, starts_sentence = last.text + text, i + 1, False
        else:
            if last and gap:
                yield _Word(gap, i, last.end, False)
            # A parser often takes bold or a link for the end of a sentence.
            is_inside = last and last.end < i and last.text[-1].isalnum() and "\n" not in gap
            opens = not last or (starts_sentence and not is_inside)
            known = token.is_sent_start is not None
            last = _Word(
                _code_word(text) if label else text, i, i + 1, opens or (False if known else None)
            )
            gap, starts_sentence = "", False
            yield last
        if last and token.whitespace_ and not gap:
            last.space = True


def _code_word(code: str) -> str:
    """Code keeps a word's place, or "It" would look further back in "`sorted` is stable. It..."."""
    is_element = code.startswith("<") and "</" in code
    content = " ".join((_TAG.sub("", code) if is_element else code).replace("`", "").split())
    return f"`{content if 0 < len(content) <= _MAX_CODE else '…'}`"
