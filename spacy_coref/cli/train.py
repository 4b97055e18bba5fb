"""`train`: `spacy train` for this component, with checkpoints and calibration."""

from configparser import InterpolationError
from pathlib import Path
from typing import Annotated

import typer

from spacy_coref.document import CorefError


def train(
    context: typer.Context,
    config: Annotated[Path, typer.Argument(help="A spaCy config.", exists=True, dir_okay=False)],
    output: Annotated[Path, typer.Option("--output", "-o", help="The run's folder.")],
    checkpoint_every: Annotated[
        int | None,
        typer.Option(
            min=1, help="Steps between checkpoints.", show_default="a tenth of the run, up to 100"
        ),
    ] = None,
    gpu_id: Annotated[int, typer.Option(help="The GPU to use, or -1 for the CPU.")] = -1,
) -> None:
    """Train a model, or resume a run. Other options, such as --paths.train, override the config."""
    # Private, but the only parser of overrides that spaCy has, and they must mean what its do.
    from spacy.cli._util import parse_config_overrides
    from spacy.util import load_config
    from thinc.api import ConfigValidationError

    from spacy_coref.training import run

    try:
        loaded = load_config(config, overrides=parse_config_overrides(context.args))
        for report in run.train(loaded, output, checkpoint_every=checkpoint_every, gpu_id=gpu_id):
            typer.echo(report, err=True)
    except (ConfigValidationError, InterpolationError) as error:
        raise CorefError(f"{config}: {str(error).strip()}") from error
