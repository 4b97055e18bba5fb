"""Who and what long texts are about, as a table or as CSV."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from spacy_coref.batch.inputs import Input, Inputs
from spacy_coref.batch.job import Job
from spacy_coref.batch.model import Model
from spacy_coref.batch.outputs import Output, heading
from spacy_coref.batch.report import Report, printable
from spacy_coref.formats.spreadsheets import Cell, to_csv

if TYPE_CHECKING:
    from spacy_coref.display.cast_rows import CastRow

MIN_MENTIONS = 2
_CSV_COLUMNS = ("source", "name", "other_names", "mentions", "first_line", "first_character")


def cast(
    inputs: Inputs,
    file: Path | str | None = None,
    model: Model | None = None,
    *,
    as_csv: bool = False,
    min_mentions: int = MIN_MENTIONS,
    unnamed: bool = False,
    people: bool = False,
    report: Report | None = None,
) -> Report:
    """List each text's characters and places, in a file or on standard output."""
    output, model, report = Output(file), model or Model(), report or Report()
    sources = inputs.find(report)
    as_csv = as_csv or output.path.suffix.lower() == ".csv"
    paths = output.plan(dict.fromkeys(sources, ""), also_read=model.files)
    job = Job(paths, model.for_fiction(), report)
    header = [_CSV_COLUMNS] if as_csv else []

    def process(source: Input) -> None:
        for text, doc in job.docs(source):
            from spacy_coref.display.cast_rows import cast_rows

            every = list(cast_rows(doc))
            rows = [r for r in every if r.n_mentions >= min_mentions and (r.is_named or unnamed)]
            rows = [row for row in rows if row.is_person or not people]
            if as_csv:
                job.write(to_csv([*header, *(_cells(text.name, row) for row in rows)]))
                header.clear()
            else:
                is_alone = len(sources) == 1 and source.format == "text"
                job.write(("" if is_alone else heading(text.name)) + _table(rows))
            if len(rows) < len(every):
                report.note(
                    f"{text.name}: listed {len(rows):,} of {len(every):,} entities. "
                    f"See --min-mentions{', --people' * people} and --unnamed."
                )
        job.write(to_csv(header), is_result=False)  # an input without texts still gets its file
        header.clear()

    job.run(process)
    return report


def _cells(source: str, row: CastRow) -> Sequence[Cell]:
    others = "; ".join(row.other_names)
    return source, row.name, others, row.n_mentions, row.first_line, row.first_character


def _table(rows: list[CastRow]) -> str:
    from rich.cells import cell_len, set_cell_size

    if not rows:
        return "No entities to list.\n"
    cells = [("Name", "Mentions", "First line", "Other names")]
    for row in rows:
        name, others = map(printable, (row.name, ", ".join(row.other_names)))
        cells.append((name, f"{row.n_mentions:,}", f"{row.first_line:,}", others))
    width = max(cell_len(name) for name, *_ in cells)
    lines = (f"{set_cell_size(a, width)}  {b:>8}  {c:>10}  {d}" for a, b, c, d in cells)
    return "".join(line.rstrip() + "\n" for line in lines)
