"""`train`: `spacy train` for this component, with checkpoints and calibration."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from spacy_coref.training.run import Progress

_METRICS = {
    "coref_muc_f": "MUC",
    "coref_b_cubed_f": "B3",
    "coref_ceaf_e_f": "CEAF",
    "coref_conll_f": "CoNLL",
    "coref_lea_f": "LEA",
    "coref_mentions_r": "mention recall",
}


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
    from spacy.cli._util import parse_config_overrides, setup_gpu, show_validation_error
    from spacy.util import load_config

    from spacy_coref.training import run

    setup_gpu(gpu_id, silent=True)
    with show_validation_error(config):
        loaded = load_config(config, overrides=parse_config_overrides(context.args))
        for report in run.train(loaded, output, checkpoint_every=checkpoint_every, gpu_id=gpu_id):
            typer.echo(report if isinstance(report, str) else _describe(report), err=True)


def _describe(progress: Progress) -> str:
    line = (
        f"step {progress.step}/{progress.n_steps}  epoch {progress.epoch + 1}  "
        f"loss {progress.loss:.3f}  {progress.seconds / 60:.1f} min"
    )
    if not progress.scores or progress.scores["coref_conll_f"] is None:
        return line
    figures = {label: progress.scores[key] for key, label in _METRICS.items()}
    figures |= {name: own["f"] for name, own in progress.scores["coref_conll_per_scheme"].items()}
    return line + "".join(f"  {label} {100 * value:.1f}" for label, value in figures.items())
