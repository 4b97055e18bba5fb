"""`tables`: a book's mentions, quotations and characters, and who talks with whom."""

from pathlib import Path
from typing import Annotated

import typer

from spacy_coref import batch
from spacy_coref.cli import options
from spacy_coref.cli.console import console_report


@options.with_groups
def tables(
    inputs: options.InputGroup,
    model: options.ModelGroup,
    output_dir: Annotated[
        Path, typer.Option("--output-dir", "-o", help="Write the files in this folder.")
    ],
) -> None:
    """Write a book's mentions, quotations and characters as CSV, and its network as GraphML."""
    with console_report() as report:
        batch.tables(inputs, output_dir, model, report=report)
