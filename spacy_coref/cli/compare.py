"""`compare`: whether one response is better than another by more than chance."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from spacy_coref import evaluation
from spacy_coref.cli import score_options as options
from spacy_coref.cli.options import EncodingOption, SelectionGroup, with_groups
from spacy_coref.evaluation.tables import format_comparison


@with_groups
@options.plain_warnings()
def compare(
    key: options.Key,
    a: Annotated[Path, Argument(help="One response, such as the baseline's.")],
    b: Annotated[Path, Argument(help="Another response to the same documents.")],
    *,
    show: options.Printer,
    format: options.Format = None,
    encoding: EncodingOption = None,
    selection: SelectionGroup,
    rules: options.RulesGroup,
    resampling: options.ResamplingGroup,
) -> None:
    """Compare two responses by a paired permutation test, with confidence intervals."""
    comparison = evaluation.compare(
        key,
        a,
        b,
        format=format,
        encoding=encoding,
        selection=selection,
        rules=rules,
        resampling=resampling,
    )
    show(comparison, format_comparison)
