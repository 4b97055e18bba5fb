"""`agree`: how far two annotators agree."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from spacy_coref import batch
from spacy_coref.cli import score_options as options
from spacy_coref.cli.options import EncodingOption, LayerOption, RelationOption, with_groups
from spacy_coref.evaluation.tables import format_scores
from spacy_coref.formats import Selection


@with_groups
@options.plain_warnings()
def agree(
    first: Annotated[Path, Argument(help="One annotator's corpus, or one that has several's.")],
    second: Annotated[Path | None, Argument(help="The other annotator's corpus.")] = None,
    *,
    annotator: Annotated[
        list[str] | None, Option(help="Give it twice, for the two annotators to compare.")
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", help="Draw the differences in this HTML file.")
    ] = None,
    show: options.Printer,
    format: options.Format = None,
    encoding: EncodingOption = None,
    layer: LayerOption = None,
    relation: RelationOption = None,
    lang: Annotated[str, Option(help="The language of the texts, for the page.")] = "en",
    rules: options.ExactRulesGroup,
) -> None:
    """Score one annotator against another, on the texts that both have done."""
    report = batch.agree(
        first,
        second,
        annotators=annotator or (),
        page=output,
        format=format,
        encoding=encoding,
        selection=Selection(layer or (), relation or ()),
        lang=lang,
        rules=rules,
    )
    show(report, format_scores)
