"""`predict`: clusters to read, as JSON lines, or in a corpus file."""

from typing import Annotated

from typer import Option

from spacy_coref import batch
from spacy_coref.cli import options
from spacy_coref.cli.console import console_report


@options.with_groups
def predict(
    inputs: options.InputGroup,
    output: options.OutputGroup,
    model: options.ModelGroup,
    workers: options.RayGroup,
    batch_size: options.BatchSizeOption = None,
    to_format: Annotated[
        str | None, Option("--to", help="The output's corpus format, if its name does not tell.")
    ] = None,
    least_sure_first: Annotated[
        bool, Option("--least-sure-first", help="Put first the texts that most need correcting.")
    ] = False,
) -> None:
    """Find the coreference clusters in texts or in a corpus file."""
    with console_report() as report:
        batch.predict(
            inputs,
            output,
            model,
            to_format=to_format,
            least_sure_first=least_sure_first,
            batch_size=batch_size,
            workers=workers,
            report=report,
        )
