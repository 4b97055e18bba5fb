"""`predict` and `resolve` on Ray Data. Only this file is imported where Ray is not asked for."""

from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from spacy_coref.cli.fields import Fields
from spacy_coref.cli.inputs import Input
from spacy_coref.cli.loading import Model
from spacy_coref.document import CorefError

_PANEL = "Ray"

RayOption = Annotated[
    bool,
    typer.Option(
        "--ray", help="Share JSON lines or Parquet out among workers.", rich_help_panel=_PANEL
    ),
]
AddressOption = Annotated[
    str | None,
    typer.Option(help="A running cluster.", show_default="a local Ray", rich_help_panel=_PANEL),
]
WorkersOption = Annotated[
    int | None,
    typer.Option(min=1, show_default="one for each core, if memory allows", rich_help_panel=_PANEL),
]


@dataclass(frozen=True)
class Cluster:
    asked: bool
    address: str | None
    n_workers: int | None

    def __bool__(self) -> bool:
        return bool(self.asked or self.address or self.n_workers)

    def run(
        self,
        inputs: list[Input],
        fields: Fields,
        model: Model,
        *,
        field: str,
        file: Path | None,
        folder: Path | None,
    ) -> None:
        if folder is None or file is not None:
            raise CorefError("On Ray, each input gets a file of its own. Give --output-dir alone.")
        if not (find_spec("ray") and find_spec("pyarrow")):
            raise CorefError("Ray is not installed. Install spacy-neural-coref with [ray] added.")
        from spacy_coref.cli.distributed.driver import run_job
        from spacy_coref.cli.distributed.worker import Work

        run_job(inputs, Work(fields, model, field), folder, self.address, self.n_workers)
