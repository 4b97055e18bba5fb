"""Documents from brat files."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from spacy_coref.document import CorefError, Document
from spacy_coref.formats.brat.annotations import Annotations, Span, read_annotations
from spacy_coref.formats.characters import CharacterMention, document_from_text
from spacy_coref.formats.files import brat_text
from spacy_coref.formats.grouping import connect
from spacy_coref.formats.naming import name_in
from spacy_coref.formats.selection import PLAIN_LABEL
from spacy_coref.formats.source import Source


def read_brat(sources: Iterable[Source], corpus: Path) -> Iterator[Document]:
    """One document may have only singletons, so it takes the whole corpus to lack coreference."""
    has_layer = False
    other_relations: set[str] = set()
    for source in sources:
        found = read_annotations(source)
        labels = {span.label for span in found.spans.values()}
        has_layer |= bool(found.links or found.splits or PLAIN_LABEL in labels)
        has_layer |= not source.annotated or (source.path == corpus and not labels)
        other_relations.update(found.other_relations)
        yield _document(name_in(corpus, source.path), read_text(source, found), found)
    if not has_layer:
        raise Source(corpus).no_coreference(
            f"its relations are {', '.join(sorted(other_relations))}. "
            "If one of them links the mentions of an entity, name it with --relation."
            if other_relations
            else "no relation or equivalence set links its spans."
        )


def read_text(source: Source, found: Annotations) -> str:
    """The text that the offsets count, which the quoted words confirm."""
    path = brat_text(source.path)
    if not path.is_file():
        raise CorefError(f"{source.path} has no text. Put {path.name} beside it.")
    saved = replace(source, path=path).text()
    plain = saved.removeprefix("\ufeff")
    # Carriage returns and a byte-order mark count only if they were there during annotation.
    marked = " " + plain if plain != saved else plain
    texts = [plain, plain.replace("\r\n", "\n"), marked]
    misfits = [[item for item in found.spans.items() if not _fits(item[1], text)] for text in texts]
    text, misfit = min(zip(texts, misfits, strict=True), key=lambda pair: len(pair[1]))
    for span_id, span in misfit:
        raise source.error(
            span.line,
            f"{span_id} quotes {span.quote[:200]!r}, but at its offsets {path.name} has "
            f"{_quote(span, text)[:200]!r}. Correct the offsets, or restore the annotated text.",
        )
    return text


def _quote(span: Span, text: str) -> str:
    return " ".join(text[start:end] for start, end in span.fragments)


def _fits(span: Span, text: str) -> bool:
    """Tools keep, replace or drop a line break in a quote, and a comment may follow a tab."""
    quotes = (_quote(span, text), span.quote, span.quote.partition("\t")[0])
    letters, *quoted = ("".join(quote.split()) for quote in quotes)
    inside = all(start <= end <= len(text) for start, end in span.fragments)
    return inside and bool(letters) and letters in quoted


def _document(name: str, text: str, found: Annotations) -> Document:
    cluster_of = connect(found.spans, (link.ids for link in found.links))
    mentions = [
        CharacterMention(
            cluster_of[span_id],
            span.fragments,
            attributes=() if span.label == PLAIN_LABEL else (("etype", span.label),),
        )
        for span_id, span in found.spans.items()
    ]
    parts: dict[str, list[str]] = {}
    for whole, part in dict.fromkeys(tuple(cluster_of[i] for i in s.ids) for s in found.splits):
        parts.setdefault(whole, []).append(part)
    return document_from_text(name, text, mentions, parts)
