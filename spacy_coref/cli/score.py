"""`score`: a response against a key."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from spacy_coref import evaluation
from spacy_coref.cli import score_options as options
from spacy_coref.cli.options import EncodingOption, SelectionGroup, with_groups
from spacy_coref.evaluation.tables import format_scores


@with_groups
@options.plain_warnings()
def score(
    key: options.Key,
    response: Annotated[Path, Argument(help="A system's clusters for the same documents.")],
    *,
    show: options.Printer,
    format: options.Format = None,
    encoding: EncodingOption = None,
    selection: SelectionGroup,
    rules: options.RulesGroup,
    intervals: Annotated[
        bool, Option("--intervals", help="Add a 95% confidence interval for each F1.")
    ] = False,
    by_genre: Annotated[bool, Option("--by-genre", help="Add a row for each genre.")] = False,
    details: options.DetailsGroup,
    resampling: options.ResamplingGroup,
) -> None:
    """Score a response against a key, as the CoNLL and CorefUD scorers do."""
    report = evaluation.score(
        key,
        response,
        format=format,
        encoding=encoding,
        selection=selection,
        intervals=intervals,
        by_genre=by_genre,
        rules=rules,
        details=details,
        resampling=resampling,
    )
    show(report, format_scores)
