"""`compare`: whether one response is better than another by more than chance."""

import json
from pathlib import Path
from typing import Annotated

import typer

from spacy_coref.cli import score_options as options
from spacy_coref.evaluation.tables import format_comparison


def compare(
    key: Annotated[Path, typer.Argument(help="The gold corpus: a file or a folder.")],
    a: Annotated[Path, typer.Argument(help="One response, such as the baseline's.")],
    b: Annotated[Path, typer.Argument(help="Another response to the same documents.")],
    as_json: options.Json = False,
    format: options.Format = None,
    singletons: options.Singletons = True,
    match: options.Match = "exact",
    lea_self_links: options.SelfLinks = False,
    samples: options.Samples = 2000,
    seed: options.Seed = 0,
) -> None:
    """Compare two responses by a paired permutation test, with confidence intervals."""
    from spacy_coref.evaluation.response_files import score_files
    from spacy_coref.metrics.reports import Rules, compare_responses
    from spacy_coref.metrics.resampling import Resampling

    with options.plain_warnings():
        first, second = score_files(key, [a, b], format, Rules(singletons, match, lea_self_links))
        comparison = compare_responses(first, second, Resampling(samples, seed))
    options.show(json.dumps(comparison, indent=2) if as_json else format_comparison(comparison))
