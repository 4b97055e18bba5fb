"""`cast`: who and what a long text is about."""

from typing import Annotated

import typer

from spacy_coref import batch
from spacy_coref.batch.cast_lists import MIN_MENTIONS
from spacy_coref.cli import options
from spacy_coref.cli.console import console_report


@options.with_groups
def cast(
    inputs: options.InputGroup,
    model: options.ModelGroup,
    output: options.OutputOption = None,
    csv: Annotated[
        bool, typer.Option("--csv", help="Write CSV, as an output named *.csv also does.")
    ] = False,
    min_mentions: Annotated[
        int, typer.Option(min=1, help="Leave out entities with fewer mentions.")
    ] = MIN_MENTIONS,
    unnamed: Annotated[
        bool, typer.Option("--unnamed", help='Also list entities without a name: "the doctor".')
    ] = False,
    people: Annotated[
        bool, typer.Option("--people", help="Leave out places and other things.")
    ] = False,
) -> None:
    """List a text's characters and places. A bundled model's scheme is litbank here."""
    with console_report() as report:
        batch.cast(
            inputs,
            output,
            model,
            as_csv=csv,
            min_mentions=min_mentions,
            unnamed=unnamed,
            people=people,
            report=report,
        )
