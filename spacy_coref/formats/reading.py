"""Documents from a file or a folder in any of the text formats."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from spacy_coref.document import CorefError, Document
from spacy_coref.formats.brat.reader import read_brat
from spacy_coref.formats.conll.reader import read_conll
from spacy_coref.formats.conllu.reader import read_conllu
from spacy_coref.formats.files import find_files
from spacy_coref.formats.jsonl.reader import read_jsonl
from spacy_coref.formats.losses import Losses
from spacy_coref.formats.source import Source

_READERS = {
    "conll": read_conll,
    "conllu": read_conllu,
    "jsonl": read_jsonl,
    "e2e": read_jsonl,
    "fastcoref": read_jsonl,
}


def read(
    path: Path | str,
    *,
    format: str | None = None,
    annotated: bool = True,
    losses: Losses | None = None,
    encoding: str | None = None,
) -> Iterator[Document]:
    """The documents of a file, or of the files at any depth in a folder.

    A file without a coreference layer is an error, unless `annotated` is false. What a Document
    has no place for, such as syntax, is counted in `losses`. `encoding` is for files that are
    neither UTF-8 nor marked by a byte-order mark.
    """
    path = Path(path)
    format, files = find_files(path, format)
    if format == "spacy":
        raise CorefError(
            f"{path} is a DocBin, which needs spaCy. "
            "Read it with spacy_coref.annotations.docbin.read_corpus."
        )
    losses = Losses() if losses is None else losses
    sources = (Source(file, format, annotated, losses, encoding) for file in files)
    if format == "brat":
        yield from read_brat(sources, path)
        return
    for source in sources:
        yield from name_unnamed(_READERS[format](source), source.path, path)


def name_unnamed(documents: Iterable[Document], file: Path, corpus: Path) -> Iterator[Document]:
    """Name by position, so that a key and a response without names still pair up."""
    stem = "document" if file == corpus else file.relative_to(corpus).with_suffix("").as_posix()
    for number, document in enumerate(documents, 1):
        yield document if document.name else replace(document, name=f"{stem}_{number}")
