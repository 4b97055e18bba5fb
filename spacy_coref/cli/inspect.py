"""`inspect`: what a corpus holds, and what training would lose."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from spacy_coref import batch
from spacy_coref.batch.inspection import MAX_SPAN_WIDTH
from spacy_coref.cli.options import EncodingOption, SelectionGroup, with_groups
from spacy_coref.cli.score_options import plain_warnings, show


@with_groups
@plain_warnings()
def inspect(
    corpus: Annotated[Path, typer.Argument(help="A corpus file or folder.")],
    format: Annotated[
        str | None, typer.Option(help="The format, if the file name does not tell it.")
    ] = None,
    encoding: EncodingOption = None,
    *,
    selection: SelectionGroup,
    lang: Annotated[str, typer.Option(help="The language whose spaCy tokenizer to try.")] = "en",
    max_span_width: Annotated[
        int, typer.Option(min=1, help="The widest mention that the model finds, in tokens.")
    ] = MAX_SPAN_WIDTH,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Show what a corpus holds, and what training would lose."""
    report = batch.inspect(
        corpus,
        format=format,
        encoding=encoding,
        selection=selection,
        lang=lang,
        max_span_width=max_span_width,
    )
    lines = _lines(report, report["sizes"]["mentions"])
    show(json.dumps(report, indent=2, ensure_ascii=False) if as_json else "\n".join(lines))


def _lines(report: dict[str, Any], n_mentions: int) -> Iterator[str]:
    for section, rows in report.items():
        if rows:
            yield section.replace("_", " ").capitalize()
        for name, value in rows.items():
            number, examples = value.values() if isinstance(value, dict) else (value, [])
            label = name if section in ("schemes", "genres") else name.replace("_", " ")
            share = f"{number / n_mentions:8.1%}" if section.startswith("mention") else ""
            yield f"  {label:<34}{number:>11,}{share}"
            yield from (f"    {example}" for example in examples)
