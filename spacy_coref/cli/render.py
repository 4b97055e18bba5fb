"""`render`: a self-contained HTML page."""

from pathlib import Path
from typing import Annotated

import typer

from spacy_coref import batch
from spacy_coref.cli import options
from spacy_coref.cli.console import console_report


@options.with_groups
def render(
    inputs: options.InputGroup,
    model: options.ModelGroup,
    selection: options.SelectionGroup,
    output: options.OutputOption = None,
    gold: Annotated[
        Path | None, typer.Option(help="Mark the differences from this corpus file or folder.")
    ] = None,
    predict: Annotated[
        bool, typer.Option("--predict", help="Run the model even if the input has clusters.")
    ] = False,
    document: Annotated[
        str | None, typer.Option(help="Show only the corpus document of this name.")
    ] = None,
) -> None:
    """Draw the clusters of one or more texts as one self-contained HTML page."""
    with console_report() as report:
        batch.render(
            inputs,
            output,
            model,
            gold=gold,
            predict=predict,
            document=document,
            selection=selection,
            report=report,
        )
