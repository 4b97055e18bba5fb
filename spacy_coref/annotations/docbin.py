"""Corpora in spaCy's own file format, the DocBin."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_coref.annotations.clusters import DEFAULT_PREFIX, cluster_keys
from spacy_coref.annotations.context import INFO_KEY, SPEAKERS_KEY
from spacy_coref.annotations.corpora import read_documents
from spacy_coref.annotations.documents import to_doc, to_document
from spacy_coref.document import TYPE_ATTRIBUTE, CorefError, Document
from spacy_coref.formats.files import find_files, output_format
from spacy_coref.formats.losses import (
    COREFUD_FEATURES,
    Feature,
    Losses,
    count_lost,
    keep,
    spans_only,
)
from spacy_coref.formats.reading import name_unnamed
from spacy_coref.formats.source import Source
from spacy_coref.formats.staging import staged

read_corpus = read_documents  # the name under which it is documented


def read_docbin(
    path: Path | str, *, annotated: bool = True, losses: Losses | None = None
) -> Iterator[Document]:
    """The documents of a `.spacy` file, or of those at any depth in a folder."""
    path = Path(path)
    for file in find_files(path, "spacy")[1]:
        source = Source(file, "spacy", annotated, Losses() if losses is None else losses)
        yield from name_unnamed(_read_file(source), file, path)


def write_docbin(documents: Iterable[Document], path: Path | str) -> Losses:
    """Write the documents, and return counts of what a Doc cannot hold.

    After an error, `path` is as it was before.
    """
    path = Path(path)
    output_format(path, "spacy")
    losses = Losses()
    vocab = Vocab()
    docs = DocBin(attrs=["ORTH", "SENT_START"])
    for document in documents:
        count_lost(document, COREFUD_FEATURES, losses)
        losses[Feature.ATTRIBUTES.label] -= _count_kept_types(document)
        document = spans_only(document, losses)
        document = keep(
            document,
            lambda cluster: {(m.start, m.end): m for m in cluster.mentions}.values(),
            "repeats of a mention in its cluster",
            losses,
        )
        docs.add(to_doc(document, vocab))
    with staged(path) as draft:
        docs.to_disk(draft)
    return +losses


def _count_kept_types(document: Document) -> int:
    kept = ((cluster, (TYPE_ATTRIBUTE, cluster.type)) for cluster in document.clusters)
    return sum(own in mention.attributes for cluster, own in kept for mention in cluster.mentions)


def _read_file(source: Source) -> Iterator[Document]:
    try:
        docs = DocBin().from_disk(source.path)
    except (ValueError, KeyError, TypeError):
        raise CorefError(
            f"{source.path} is not a DocBin, or is damaged. Write it again, or name its format."
        ) from None
    has_layer = not len(docs)
    for doc in docs.get_docs(Vocab()):
        keys = cluster_keys(doc)
        has_layer = has_layer or bool(keys) or INFO_KEY in doc.spans
        others = doc.spans.keys() - {*keys, INFO_KEY, SPEAKERS_KEY}
        source.losses["other span groups"] += len(others)
        is_analysed = any(map(doc.has_annotation, ("TAG", "POS", "LEMMA", "DEP", "ENT_TYPE")))
        source.losses["tokens with other annotation, such as syntax"] += len(doc) * is_analysed
        yield to_document(doc)
    if source.annotated and not has_layer:
        raise source.no_coreference(
            f"no Doc has span groups named {DEFAULT_PREFIX}_1, {DEFAULT_PREFIX}_2 and so on."
        )
