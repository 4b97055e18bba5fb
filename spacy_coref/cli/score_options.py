"""What `score`, `compare` and `evaluate` share: their options, and how they print."""

import json
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, echo

from spacy_coref.evaluation import Details, Resampling, Rules
from spacy_coref.evaluation.tables import Report

Key = Annotated[Path, Argument(help="The gold corpus: a file or a folder.")]
Format = Annotated[str | None, Option(help="The format, if the file name does not tell it.")]
_Singletons = Annotated[bool, Option(help="Keep or drop entities of one mention, on both sides.")]
_SelfLinks = Annotated[
    bool, Option("--lea-self-links", help="LEA with a self-link for every mention.")
]
_Print = Callable[[Report, Callable[[Report], str]], None]


def _rules(
    singletons: _Singletons = Rules.singletons,
    match: Annotated[
        Literal["exact", "head"], Option(help="Match mentions by all words or by head.")
    ] = "exact",
    lea_self_links: _SelfLinks = False,
) -> Rules:
    return Rules(singletons, match, lea_self_links)


def _exact_rules(
    singletons: _Singletons = Rules.singletons, lea_self_links: _SelfLinks = False
) -> Rules:
    return Rules(singletons, "exact", lea_self_links)


def _details(
    per_document: Annotated[
        bool, Option("--per-document", help="Add a row for each document.")
    ] = False,
    errors: Annotated[bool, Option("--errors", help="Add a report of the errors.")] = False,
    examples: Annotated[
        int, Option(min=0, help="Examples of each error, for each kind of mention.")
    ] = Details.examples,
) -> Details:
    return Details(per_document, errors, examples)


def _resampling(
    samples: Annotated[
        int, Option(min=1, max=1_000_000, help="How often to resample.")
    ] = Resampling.samples,
    seed: Annotated[
        int, Option(min=0, help="The seed for resampling and for choosing examples.")
    ] = Resampling.seed,
) -> Resampling:
    return Resampling(samples, seed)


def _printer(
    as_json: Annotated[bool, Option("--json", help="Print JSON, with scores from 0 to 1.")] = False,
) -> _Print:
    return lambda report, table: show(json.dumps(report, indent=2) if as_json else table(report))


RulesGroup = Annotated[Rules, _rules]
ExactRulesGroup = Annotated[Rules, _exact_rules]
DetailsGroup = Annotated[Details, _details]
ResamplingGroup = Annotated[Resampling, _resampling]
Printer = Annotated[_Print, _printer]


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
