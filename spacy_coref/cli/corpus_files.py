"""Corpus files for the commands. spaCy is imported only for a DocBin."""

from collections.abc import Iterator
from pathlib import Path

from spacy_coref import formats
from spacy_coref.document import Document
from spacy_coref.formats.files import find_files


def read_documents(
    path: Path, format: str | None = None, *, annotated: bool = True
) -> Iterator[Document]:
    """The documents of a file or a folder in any format."""
    format, _ = find_files(path, format)
    if format != "spacy":
        return formats.read(path, format=format, annotated=annotated)
    from spacy_coref.annotations.docbin import read_docbin

    return read_docbin(path, annotated=annotated)
