"""Corpus files in any format. spaCy is imported only for a DocBin."""

import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy_coref import formats
from spacy_coref.document import CorefError, Document
from spacy_coref.formats.files import find_files, output_format
from spacy_coref.formats.losses import Losses
from spacy_coref.formats.selection import Selection
from spacy_coref.formats.summary import cut_words


def read_documents(
    path: Path | str,
    format: str | None = None,
    *,
    annotated: bool = True,
    losses: Losses | None = None,
    encoding: str | None = None,
    selection: Selection | None = None,
) -> Iterator[Document]:
    """The documents of a file or a folder in any format."""
    format, _ = find_files(Path(path), format)
    if format != "spacy":
        return formats.read(
            path,
            format=format,
            annotated=annotated,
            losses=losses,
            encoding=encoding,
            selection=selection,
        )
    from spacy_coref.annotations.docbin import read_docbin

    return read_docbin(path, annotated=annotated, losses=losses)


def read_to_score(
    path: Path,
    format: str | None = None,
    *,
    encoding: str | None = None,
    selection: Selection | None = None,
    losses: Losses | None = None,
) -> list[Document]:
    """The documents, with a warning for shifted offsets, which would pass for a poor score."""
    documents = list(
        read_documents(path, format, losses=losses, encoding=encoding, selection=selection)
    )
    if cases := [case for document in documents for case in cut_words(document)]:
        warnings.warn(
            f"{len(cases):,} mention(s) in {path} cut through a word, such as {cases[0]}. "
            "Character offsets run from 0, and exclude their end.",
            stacklevel=2,
        )
    return documents


def require_mentions(key: Iterable[Document], name: str) -> None:
    """A response may be empty, but a key without mentions would score every system 0."""
    if not any(document.clusters for document in key):
        raise CorefError(f"There is no coreference annotation in {name}. Give the gold corpus.")


def write_documents(documents: Iterable[Document], path: Path, format: str | None = None) -> Losses:
    """Write in any format, and return counts of what it cannot hold."""
    if output_format(path, format) != "spacy":
        return formats.write(documents, path, format=format)
    from spacy_coref.annotations.docbin import write_docbin

    return write_docbin(documents, path)
