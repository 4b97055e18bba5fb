"""`score`: a response against a key."""

import json
from pathlib import Path
from typing import Annotated

import typer

from spacy_coref.cli import score_options as options
from spacy_coref.evaluation.tables import format_scores


def score(
    key: Annotated[Path, typer.Argument(help="The gold corpus: a file or a folder.")],
    response: Annotated[Path, typer.Argument(help="A system's clusters for the same documents.")],
    as_json: options.Json = False,
    format: options.Format = None,
    singletons: options.Singletons = True,
    match: options.Match = "exact",
    lea_self_links: options.SelfLinks = False,
    intervals: Annotated[
        bool, typer.Option("--intervals", help="Add a 95% confidence interval for each F1.")
    ] = False,
    by_genre: Annotated[bool, typer.Option("--by-genre", help="Add a row for each genre.")] = False,
    per_document: options.PerDocument = False,
    errors: options.Errors = False,
    examples: options.Examples = 3,
    samples: options.Samples = 2000,
    seed: options.Seed = 0,
) -> None:
    """Score a response against a key, as the CoNLL and CorefUD scorers do."""
    from spacy_coref.evaluation.response_files import score_files
    from spacy_coref.metrics.reports import Rules
    from spacy_coref.metrics.resampling import Resampling

    with options.plain_warnings():
        (scored,) = score_files(key, [response], format, Rules(singletons, match, lea_self_links))
        report = scored.report(
            Resampling(samples, seed),
            intervals=intervals,
            by_genre=by_genre,
            by_document=per_document,
            errors=errors,
            examples=examples,
        )
    options.show(json.dumps(report, indent=2) if as_json else format_scores(report))
