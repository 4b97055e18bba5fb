"""A folder of tables for each book."""

from __future__ import annotations

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from spacy_coref.batch.inputs import Input, Inputs
from spacy_coref.batch.job import Job
from spacy_coref.batch.model import Model
from spacy_coref.batch.outputs import Output
from spacy_coref.batch.report import Report
from spacy_coref.document import CorefError
from spacy_coref.formats.spreadsheets import to_csv
from spacy_coref.formats.staging import STANDARD_STREAM, check_outputs, staged

if TYPE_CHECKING:
    from spacy.tokens import Doc

_FILES = ("mentions.csv", "quotations.csv", "characters.csv", "conversations.graphml")


def tables(
    inputs: Inputs, folder: Path | str, model: Model | None = None, *, report: Report | None = None
) -> Report:
    """Write a book's mentions, quotations, characters and conversations in the folder.

    Of several books, each gets a subfolder.
    """
    if Path(folder) == STANDARD_STREAM:
        raise CorefError("The tables are several files. Give --output-dir the name of a folder.")
    output, model, report = Output(folder=folder), model or Model(), report or Report()
    sources = inputs.find(report)
    is_alone = len(sources) == 1 and not Path(inputs.paths[0]).is_dir()
    folders = {sources[0]: Path(folder)} if is_alone else output.plan(dict.fromkeys(sources, ""))
    read = [*(source.path for source in sources if not source.problem), *model.files]
    check_outputs((own / name for own in folders.values() for name in _FILES), read)
    job = Job(folders, model.for_fiction(), report)

    def process(source: Input) -> None:
        with closing(job.docs(source)) as docs, staged(folders[source]) as draft:
            if (first := next(docs, None)) is None:
                raise CorefError(f"{source} has no text. Give a file with a book in it.")
            _write(first[1], draft)
            if next(docs, None):
                raise CorefError(f"{source} has several texts. Give each a file of its own.")

    job.each(sources, process)
    return report


def _write(doc: Doc, folder: Path) -> None:
    import networkx

    from spacy_coref.display.book_tables import BookTables

    book = BookTables(doc)
    *tables, graph = (folder / name for name in _FILES)
    folder.mkdir()
    for path, rows in zip(tables, (book.mentions, book.quotations, book.characters), strict=True):
        path.write_bytes(to_csv(rows()).encode(errors="backslashreplace"))
    networkx.write_graphml(book.conversations(), graph, named_key_ids=True)
