"""Documents as CoNLL-2012, in a new file or in the last column of an existing one."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TextIO

from spacy_coref.document import Document
from spacy_coref.formats.conll.reader import genre_in_name, has_tags, plain_word
from spacy_coref.formats.conll.table import read_tables
from spacy_coref.formats.losses import (
    COREFUD_FEATURES,
    Feature,
    Losses,
    count_lost,
    spans_only,
    without_crossing,
)
from spacy_coref.formats.sentences import sentences_of
from spacy_coref.formats.source import Source

_LOST = (*COREFUD_FEATURES, Feature.PARTS, Feature.SPACING, Feature.SCHEME, Feature.PARTIAL)
_PART = re.compile(r"(.+)_part_((?!000)[0-9]{3})")


def write_conll(documents: Iterable[Document], out: TextIO, losses: Losses) -> None:
    for document in documents:
        count_lost(document, _LOST, losses)
        if document.genre != genre_in_name(document.name):
            count_lost(document, [Feature.GENRE], losses)
        out.writelines(f"{line}\n" for line in _lines(document, losses))


def replace_conll(
    source: Source, document_for: Callable[[int], Document], losses: Losses
) -> Iterator[str]:
    """The file's lines, with new tags. `document_for` takes the number of words."""
    edits = {}
    for table in read_tables(source):
        document = document_for(len(table.rows))
        count_lost(document, [Feature.PARTS], losses)
        is_tags = has_tags(table)
        for row, tag in zip(table.rows, _tags(document, losses), strict=True):
            edits[row.line] = (row.tag if is_tags else None, tag)
    for number, line in source.lines():
        if number not in edits:
            yield line
            continue
        old, new = edits[number]
        line = line.rstrip()
        separator = " " if " " in line and "\t" not in line else "\t"
        yield line.removesuffix(old) + new if old else line + separator + new


def _lines(document: Document, losses: Losses) -> Iterator[str]:
    match = _PART.fullmatch(document.name)
    name, part = (match[1], int(match[2])) if match else (document.name, 0)
    name = " ".join(name.split())
    # The first cell must not look like a comment.
    label = _cell(name).lstrip("#") or "-"
    words = [_cell(word) for word in document.words]
    speakers = [_cell(speaker) or "-" for speaker in document.speakers or [""] * len(words)]
    changed = sum(plain_word(new) != old for new, old in zip(words, document.words, strict=True))
    losses["spellings of words with a space or an OntoNotes escape"] += changed
    losses["spaces in speakers' names"] += sum(s != _cell(s) for s in set(document.speakers or ()))
    tags = _tags(document, losses)
    yield f"#begin document ({name}); part {part:03}"
    for sentence in sentences_of(document):
        for number, i in enumerate(sentence):
            yield "\t".join(
                [label, str(part), str(number), words[i], *"-----", speakers[i], "*", tags[i]]
            )
        yield ""
    yield "#end document"


def _cell(text: str) -> str:
    return re.sub(r"\s", "_", text)


def _tags(document: Document, losses: Losses) -> list[str]:
    clusters = without_crossing(spans_only(document, losses), losses).clusters
    ids = [cluster.id for cluster in clusters]
    # The reference scorer takes only numbers.
    if not all(re.fullmatch("0|[1-9][0-9]{0,5}", cluster_id) for cluster_id in ids):
        ids = [str(number) for number in range(len(ids))]
    # Sorted so that brackets nest: long ones open first and close last.
    brackets: list[list[tuple[int, int, str]]] = [[] for _ in document.words]
    for cluster_id, cluster in zip(ids, clusters, strict=True):
        for mention in cluster.mentions:
            width = mention.end - mention.start
            if width == 1:
                brackets[mention.start].append((1, 0, f"({cluster_id})"))
            else:
                brackets[mention.start].append((0, -width, f"({cluster_id}"))
                brackets[mention.end - 1].append((2, width, f"{cluster_id})"))
    return ["|".join(text for _, _, text in sorted(cell)) or "-" for cell in brackets]
