"""What `score`, `compare` and `evaluate` share: their options, and how they print."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

from typer import Option, echo

Json = Annotated[bool, Option("--json", help="Print JSON, with scores from 0 to 1.")]
Format = Annotated[str | None, Option(help="The format, if the file name does not tell it.")]
Singletons = Annotated[bool, Option(help="Keep or drop entities of one mention, on both sides.")]
Match = Annotated[Literal["exact", "head"], Option(help="Match mentions by all words or by head.")]
SelfLinks = Annotated[
    bool, Option("--lea-self-links", help="LEA with a self-link for every mention.")
]
PerDocument = Annotated[bool, Option("--per-document", help="Add a row for each document.")]
Errors = Annotated[bool, Option("--errors", help="Add a report of the errors.")]
Examples = Annotated[int, Option(min=0, help="Examples of each error, for each kind of mention.")]
Samples = Annotated[int, Option(min=1, max=1_000_000, help="How often to resample.")]
Seed = Annotated[int, Option(min=0, help="The seed for resampling and for choosing examples.")]


def show(report: str) -> None:
    """As UTF-8, since a report quotes words that the code page of a Windows pipe may lack."""
    echo(report.encode(errors="backslashreplace"))


@contextmanager
def plain_warnings() -> Iterator[None]:
    """Show a warning as one line on standard error, without the source code that raised it."""
    with warnings.catch_warnings():
        warnings.filterwarnings("always", module="spacy_coref")
        warnings.showwarning = lambda message, *_, **__: echo(f"Warning: {message}", err=True)
        yield
