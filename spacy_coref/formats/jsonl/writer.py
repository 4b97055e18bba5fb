"""Documents as JSON lines, in new records or in the "clusters" of existing ones."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TextIO

from spacy_coref.document import Document
from spacy_coref.formats.characters import count_lost_words
from spacy_coref.formats.conll.reader import genre_in_name
from spacy_coref.formats.jsonl.records import VERSION, VERSION_KEY, read_records
from spacy_coref.formats.losses import COREFUD_FEATURES, Feature, Losses, count_lost, spans_only
from spacy_coref.formats.sentences import sentences_of
from spacy_coref.formats.source import Source
from spacy_coref.formats.spacing import text_of, word_offsets

# Keys that describe a record's old clusters.
_STALE = ("predicted_clusters", "clusters_strings", "split_antecedents", "partial", "scheme")


def write_e2e(documents: Iterable[Document], out: TextIO, losses: Losses) -> None:
    for document in documents:
        count_lost(document, COREFUD_FEATURES, losses)
        sentences = sentences_of(document)
        speakers = document.speakers or [""] * len(document.words)
        values: dict[str, Any] = {
            "sentences": [[document.words[i] for i in sentence] for sentence in sentences],
            "speakers": [[speakers[i] or "-" for i in sentence] for sentence in sentences],
            **_clusters(document, [(i, i) for i in range(len(document.words))], losses),
        }
        if document.spaces is not None:
            values["spaces"] = document.spaces
        if document.leading_space:
            values["leading_space"] = document.leading_space
        out.write(_dumps(_record(document, values)) + "\n")


def write_fastcoref(documents: Iterable[Document], out: TextIO, losses: Losses) -> None:
    for document in documents:
        count_lost(document, (*COREFUD_FEATURES, Feature.SENTENCES, Feature.SPEAKERS), losses)
        document = spans_only(document, losses)
        count_lost_words(document, losses)
        values = {"text": text_of(document), **_clusters(document, word_offsets(document), losses)}
        out.write(_dumps(_record(document, values)) + "\n")


def replace_jsonl(
    source: Source, document_for: Callable[[int | str], Document], losses: Losses
) -> Iterator[str]:
    """The file's records, with new clusters. `document_for` takes the text or its word count."""
    for record in read_records(source):
        if record.counts_tokens():
            offsets = [(i, i) for i, token in enumerate(record.tokens or []) if token.strip()]
            document = document_for(len(offsets))
        else:
            document = document_for(record.values["text"])
            offsets = word_offsets(document)
        kept = {key: value for key, value in record.values.items() if key not in _STALE}
        yield _dumps(kept | _clusters(document, offsets, losses))


def _record(document: Document, values: dict[str, Any]) -> dict[str, Any]:
    record = {"doc_key": document.name, **values}
    if document.genre is not None or genre_in_name(document.name):
        record["genre"] = document.genre
    if document.scheme is not None:
        record["scheme"] = document.scheme
    if document.partial:
        record["partial"] = True
    return record | {VERSION_KEY: VERSION}


def _clusters(
    document: Document, offsets: Sequence[tuple[int, int]], losses: Losses
) -> dict[str, Any]:
    """`offsets` has the start and the end to write for each word."""
    clusters = spans_only(document, losses).clusters
    values: dict[str, Any] = {
        "clusters": [
            [[offsets[m.start][0], offsets[m.end - 1][1]] for m in cluster.mentions]
            for cluster in clusters
        ]
    }
    if any(cluster.parts for cluster in clusters):
        positions = {cluster.id: position for position, cluster in enumerate(clusters)}
        values["split_antecedents"] = [[positions[part] for part in c.parts] for c in clusters]
    return values


def _dumps(record: dict[str, Any]) -> str:
    return json.dumps(record, ensure_ascii=False)
