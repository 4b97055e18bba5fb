"""A copy of a corpus file with other clusters in it, and all else as it was."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TextIO

from spacy_coref.document import CorefError, Document
from spacy_coref.formats.brat.writer import replace_brat
from spacy_coref.formats.conll.writer import replace_conll
from spacy_coref.formats.conllu.brackets import EntityWriter
from spacy_coref.formats.conllu.replacer import replace_conllu
from spacy_coref.formats.files import TOOL_FORMATS, find_files
from spacy_coref.formats.jsonl.writer import replace_jsonl
from spacy_coref.formats.losses import Losses
from spacy_coref.formats.source import Source
from spacy_coref.formats.spacing import text_of

_DOCUMENT_START = {
    "conll": re.compile(r"[ \t]*#\s*begin document\b", re.IGNORECASE),
    "conllu": re.compile(r"#\s*newdoc(\s+id)?\s*(=|$)"),
}


def replace_clusters(
    path: Path | str,
    documents: Iterable[Document],
    out: TextIO,
    *,
    format: str | None = None,
    encoding: str | None = None,
) -> Losses:
    """Copy the corpus at `path` to `out`, with the clusters of `documents` in place of its own.

    The documents are those of `read(path)`, in that order and with the same words. A folder's
    files are joined into one. Returns counts of what the format cannot hold.
    """
    path = Path(path)
    named, (format, files) = format, find_files(path, format)
    if format == "prodigy" != named:  # its records take "clusters", as any JSON lines do
        format = "jsonl"
    if format in ("spacy", *TOOL_FORMATS) or (format == "brat" and len(files) > 1):
        raise CorefError(
            f"{path} cannot be copied to one stream of text. "
            "Convert it to CoNLL-U or JSON lines first."
        )
    remaining = iter(documents)

    def document_for(content: int | str) -> Document:
        """The next document, which must have this text or this number of words."""
        document = next(remaining, None)
        if document is None:
            raise CorefError(f"{path} has more documents than were given. Give one for each.")
        if content != (text_of(document) if isinstance(content, str) else len(document.words)):
            raise CorefError(
                f"Document {document.name!r} does not have the words of its place in {path}. "
                "Give the documents in the order in which they were read."
            )
        return document

    losses = Losses()
    entities = EntityWriter()

    def lines(source: Source) -> Iterator[str]:
        if format == "conll":
            return replace_conll(source, document_for, losses)
        if format == "conllu":
            return replace_conllu(source, document_for, losses, entities)
        if format == "brat":
            return replace_brat(source, document_for, losses)
        return replace_jsonl(source, document_for, losses)

    for file in files:
        line = ""
        for part in _parts(Source(file, format, annotated=False, encoding=encoding)):
            for line in lines(part):
                out.write(f"{line}\n")
        if format == "conllu" and line:  # its last sentence must end before the next file's first
            out.write("\n")
    if extra := next(remaining, None):
        raise CorefError(f"Document {extra.name!r} has no place in {path}. Leave it out.")
    return +losses


def _parts(source: Source) -> Iterator[Source]:
    """The file cut between documents, so that those before a bad one are written."""
    if source.format not in _DOCUMENT_START:
        yield source
        return
    part: list[tuple[int, str]] = []
    end = 0  # in CoNLL-U, the comments that end `part` belong to the next sentence
    for number, line in source.lines():
        if end and _DOCUMENT_START[source.format].match(line):
            yield replace(source, excerpt=part[:end])
            part, end = part[end:], 0
        part.append((number, line))
        if source.format == "conll" or not line.startswith("#"):
            end = len(part)
    yield replace(source, excerpt=part)
