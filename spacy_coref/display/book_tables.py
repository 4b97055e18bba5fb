"""A Doc's mentions, quotations and characters as tables that are joined by `entity_id`."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

import networkx
from spacy.tokens import Doc, Span

from spacy_coref.annotations.clusters import DEFAULT_PREFIX
from spacy_coref.annotations.main_mention import count_pronouns, mention_kind
from spacy_coref.annotations.prose import read_prose
from spacy_coref.display.cast_rows import cast_rows
from spacy_coref.display.speeches import find_speeches
from spacy_coref.formats.spreadsheets import Cell
from spacy_coref.lang import get_language
from spacy_coref.text.phrases import Kind
from spacy_coref.text.quotations import MAX_PAUSE

VERSION = 1
_KINDS = {Kind.NAME: "name", Kind.PRONOUN: "pronoun"}
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

Table = Iterator[Sequence[Cell]]


class BookTables:
    """Each table starts with its header. Offsets count characters, and are half-open."""

    def __init__(self, doc: Doc) -> None:
        self._doc, self._prose = doc, read_prose(doc)
        self._clusters, self._speeches = find_speeches(doc, DEFAULT_PREFIX)
        self._rows = {row.number: row for row in cast_rows(doc, self._clusters)}
        self._heard = [s for s in self._speeches if s.speaker in self._rows and not s.is_nested]
        self._n_quotations = Counter(speech.speaker for speech in self._heard)
        self._n_words: Counter[int | None] = Counter()
        for speech in self._heard:
            self._n_words[speech.speaker] += _count_words(self._as_read(speech.span))

    def mentions(self) -> Table:
        yield "entity_id", "start", "end", "text", "kind", "type"
        phrases = get_language(self._doc.lang_).phrases
        found = ((span, number) for number in self._rows for span in self._mentions(number))
        for span, number in sorted(found, key=lambda pair: (pair[0].start, -pair[0].end)):
            kind = _KINDS.get(mention_kind(phrases.core(self._as_read(span)), phrases))
            place = span.start_char, span.end_char
            yield number, *place, span.text, kind or "description", self._rows[number].type

    def quotations(self) -> Table:
        yield "entity_id", "start", "end", "speaker", "probability", "nested", "text"
        for speech in self._speeches:
            span, row = speech.span, self._rows.get(speech.speaker or 0)
            number, name = (row.number, row.name) if row else (None, None)
            facts = name, speech.probability, int(speech.is_nested)
            yield number, span.start_char, span.end_char, *facts, span.text

    def characters(self) -> Table:
        counts = "mentions", "quotations", "words_spoken"
        yield "entity_id", "name", "type", "names", "pronouns", *counts
        for number, row in self._rows.items():
            lists = _listed(row.names), _listed(count_pronouns(self._mentions(number)))
            said = self._n_quotations[number], self._n_words[number]
            yield number, row.name, row.type, *lists, row.n_mentions, *said

    def conversations(self) -> networkx.Graph:
        """An edge's weight is how often one of its two speakers speaks right after the other."""
        graph: networkx.Graph = networkx.Graph(version=VERSION)
        for number, row in self._rows.items():
            if self._n_quotations[number]:
                label, n_words = _NOT_XML.sub("\ufffd", row.name), self._n_words[number]
                graph.add_node(number, label=label, mentions=row.n_mentions, words_spoken=n_words)
        for first, second in pairwise(self._heard):
            between = self._as_read(self._doc[first.span.end : second.span.start])
            if first.speaker != second.speaker and _count_words(between) <= MAX_PAUSE:
                pair = first.speaker, second.speaker
                graph.add_edge(*pair, weight=graph.edges.get(pair, {}).get("weight", 0) + 1)
        return graph

    def _mentions(self, number: int) -> list[Span]:
        return [self._doc[start:end] for start, end in self._clusters[number - 1].spans]

    def _as_read(self, span: Span) -> Span:
        """Without any markup."""
        return (self._prose and len(span) and self._prose.span(span)) or span


def _count_words(span: Span) -> int:
    return sum(any(map(str.isalnum, word)) for word in re.split(r"\s|--|—", span.text))


def _listed(counts: Mapping[str, int]) -> str:
    return "; ".join(f"{text} ({count})" for text, count in counts.items())
