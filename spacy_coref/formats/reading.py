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
from spacy_coref.formats.selection import Selection
from spacy_coref.formats.source import Source
from spacy_coref.formats.tools.corpus import select_documents
from spacy_coref.formats.tools.label_studio import read_label_studio
from spacy_coref.formats.tools.prodigy import read_prodigy
from spacy_coref.formats.tools.project_export import placed
from spacy_coref.formats.tools.webanno_reader import read_webanno
from spacy_coref.formats.tools.xmi import read_xmi

_READERS = {
    "conll": read_conll,
    "conllu": read_conllu,
    "jsonl": read_jsonl,
    "e2e": read_jsonl,
    "fastcoref": read_jsonl,
}
_TOOL_READERS = {
    "webanno": read_webanno,
    "xmi": read_xmi,
    "label-studio": read_label_studio,
    "prodigy": read_prodigy,
}


def read(
    path: Path | str,
    *,
    format: str | None = None,
    annotated: bool = True,
    losses: Losses | None = None,
    encoding: str | None = None,
    selection: Selection | None = None,
) -> Iterator[Document]:
    """The documents of a file, or of the files at any depth in a folder.

    A file without a coreference layer is an error, unless `annotated` is false. What a Document
    has no place for, such as syntax, is counted in `losses`. `encoding` is for files that are
    neither UTF-8 nor marked by a byte-order mark. `selection` chooses among the layers, relations
    and annotators of an annotation tool's files.
    """
    path = Path(path)
    format, files = find_files(path, format)
    if format == "spacy":
        raise CorefError(
            f"{path} is a DocBin, which needs spaCy. "
            "Read it with spacy_coref.annotations.docbin.read_corpus."
        )
    losses = Losses() if losses is None else losses
    corpus = Source(path, format, annotated, losses, encoding, selection=selection or Selection())
    sources = (replace(corpus, path=file) for file in files)
    if format in _TOOL_READERS:
        found = ((s.path, annotation) for s in sources for annotation in _TOOL_READERS[format](s))
        has_files = format in ("webanno", "xmi")  # one for each annotation, and named after it
        annotations = placed(found, path) if has_files else (annotation for _, annotation in found)
        yield from select_documents(annotations, corpus)
        return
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
