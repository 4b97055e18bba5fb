"""`evaluate`: predict and score in one step."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from spacy_coref import evaluation
from spacy_coref.cli import score_options as options
from spacy_coref.cli.options import (
    EncodingOption,
    LangOption,
    PrecisionOption,
    SchemeOption,
    SelectionGroup,
    ThresholdOption,
    with_groups,
)
from spacy_coref.evaluation.evaluator import check_response_path
from spacy_coref.evaluation.tables import format_test


@with_groups
@options.plain_warnings()
def evaluate(
    model: Annotated[str, Argument(help="auto, a bundled model, a package or a pipeline folder.")],
    corpus: Annotated[
        list[Path], Argument(help="Annotated files or folders, GAP, WinoBias, or bracketed cases.")
    ],
    *,
    show: options.Printer,
    format: options.Format = None,
    encoding: EncodingOption = None,
    selection: SelectionGroup,
    gold_tokens: Annotated[
        bool, Option("--gold-tokens", help="Show the model the tokens, sentences and speakers.")
    ] = False,
    scheme: SchemeOption = None,
    threshold: ThresholdOption = None,
    precision: PrecisionOption = None,
    lang: LangOption = None,
    gpu_id: Annotated[int, Option(help="The GPU to run on, or -1 for the CPU.")] = -1,
    output: Annotated[
        Path | None, Option("--output", "-o", help="Save the response in a corpus file.")
    ] = None,
    rules: options.ExactRulesGroup,
    details: options.DetailsGroup,
    resampling: options.ResamplingGroup,
) -> None:
    """Run a model on annotated text and score it, with confidence intervals."""
    if output:
        check_response_path(output, corpus)  # before the model runs, and not only after
    settings = {"scheme": scheme, "threshold": threshold, "precision": precision}
    result = evaluation.evaluate(
        model,
        corpus,
        format=format,
        encoding=encoding,
        selection=selection,
        gold_tokens=gold_tokens,
        settings={name: value for name, value in settings.items() if value is not None},
        lang=lang,
        gpu_id=gpu_id,
        rules=rules,
        details=details,
        resampling=resampling,
    )
    show(result.report, partial(format_test, result.kind))
    if output:
        for loss, count in result.save(output).items():
            echo(f"{output} cannot hold {loss}: {count}", err=True)
