"""`predict`: clusters to read, as JSON lines, or in a corpus file."""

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
) -> None:
    """Find the coreference clusters in texts or in a corpus file."""
    with console_report() as report:
        batch.predict(inputs, output, model, batch_size=batch_size, workers=workers, report=report)
