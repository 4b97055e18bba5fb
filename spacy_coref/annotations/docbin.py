"""Corpora in spaCy's own file format, the DocBin."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_coref import formats
from spacy_coref.annotations.documents import to_doc, to_document
from spacy_coref.document import Document
from spacy_coref.formats.files import find_files
from spacy_coref.formats.reading import name_unnamed


def read_corpus(
    path: Path | str, *, format: str | None = None, annotated: bool = True
) -> Iterator[Document]:
    """The documents of a file or a folder in any format, DocBin included."""
    format, _ = find_files(Path(path), format)
    if format == "spacy":
        return read_docbin(path, annotated=annotated)
    return formats.read(path, format=format, annotated=annotated)


def read_docbin(path: Path | str, *, annotated: bool = True) -> Iterator[Document]:
    """The documents of a `.spacy` file, or of those at any depth in a folder."""
    for file in find_files(Path(path), "spacy")[1]:
        docs = DocBin().from_disk(file).get_docs(Vocab())
        yield from name_unnamed(map(to_document, docs), file, Path(path))


def write_docbin(documents: Iterable[Document], path: Path | str) -> None:
    vocab = Vocab()
    docs = (to_doc(document, vocab) for document in documents)
    DocBin(attrs=["ORTH", "SENT_START"], docs=docs).to_disk(path)
