"""`cast`: who and what a long text is about."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from spacy_coref.cli import loading, outputs
from spacy_coref.cli.inputs import FormatOption, Input, InputsArgument, find_inputs
from spacy_coref.cli.job import Job
from spacy_coref.cli.texts import FieldOption

if TYPE_CHECKING:
    from spacy_coref.display.cast_rows import CastRow

CSV_COLUMNS = ("source", "name", "other_names", "mentions", "first_line", "first_character")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def cast(
    paths: InputsArgument = None,
    output: outputs.OutputOption = None,
    csv: Annotated[
        bool, typer.Option("--csv", help="Write CSV, as an output named *.csv also does.")
    ] = False,
    min_mentions: Annotated[
        int, typer.Option(min=1, help="Leave out entities with fewer mentions.")
    ] = 2,
    unnamed: Annotated[
        bool, typer.Option("--unnamed", help='Also list entities without a name: "the doctor".')
    ] = False,
    format: FormatOption = None,
    field: FieldOption = "text",
    model: loading.ModelOption = None,
    scheme: loading.SchemeOption = None,
    threshold: loading.ThresholdOption = None,
    precision: loading.PrecisionOption = None,
    lang: loading.LangOption = None,
) -> None:
    """List a text's characters and places. The bundled model's scheme is litbank here."""
    inputs = find_inputs(paths, format)
    as_csv = csv or (output is not None and output.suffix.lower() == ".csv")
    destination = outputs.plan_output(dict.fromkeys(inputs, ""), output)
    scheme = "litbank" if scheme is None and model in (None, "en_coref_base") else scheme
    job = Job(
        inputs, loading.Model(model, scheme, threshold, precision, lang), destination, field=field
    )
    header = [CSV_COLUMNS] if as_csv else []

    def process(source: Input) -> None:
        for text, doc in job.docs(source):
            from spacy_coref.display.cast_rows import cast_rows

            every = list(cast_rows(doc))
            rows = [r for r in every if r.n_mentions >= min_mentions and (r.is_named or unnamed)]
            if as_csv:
                job.write(source, _csv([*header, *(_cells(text.name, row) for row in rows)]))
                header.clear()
            else:
                is_alone = len(inputs) == 1 and source.format == "text"
                job.write(source, ("" if is_alone else outputs.heading(text.name)) + _table(rows))
            if len(rows) < len(every):
                job.say(
                    f"Note: {text.name}: listed {len(rows):,} of {len(every):,} entities. "
                    "See --min-mentions and --unnamed."
                )
        job.write(source, _csv(header))  # an input without texts still gets its output file
        header.clear()

    job.run(process)
    job.finish()


def _cells(source: str, row: CastRow) -> Sequence[str]:
    texts = (source, row.name, "; ".join(row.other_names))
    # A spreadsheet would run such a cell as a formula.
    safe = [f"'{text}" if text.startswith(_FORMULA_STARTS) else text for text in texts]
    return [*safe, *map(str, (row.n_mentions, row.first_line, row.first_character))]


def _csv(rows: Iterable[Sequence[str]]) -> str:
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue()


def _table(rows: list[CastRow]) -> str:
    from rich.cells import cell_len, set_cell_size

    if not rows:
        return "No entities to list.\n"
    cells = [("Name", "Mentions", "First line", "Other names")]
    for row in rows:
        name, others = map(outputs.printable, (row.name, ", ".join(row.other_names)))
        cells.append((name, f"{row.n_mentions:,}", f"{row.first_line:,}", others))
    width = max(cell_len(name) for name, *_ in cells)
    lines = (f"{set_cell_size(a, width)}  {b:>8}  {c:>10}  {d}" for a, b, c, d in cells)
    return "".join(line.rstrip() + "\n" for line in lines)
