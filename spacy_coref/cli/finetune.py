"""`finetune`: from a corpus in any format to a better model, in one step."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from spacy_coref.cli import score_options as options
from spacy_coref.cli.options import EncodingOption, LangOption, SelectionGroup, with_groups
from spacy_coref.evaluation.tables import format_change


@with_groups
@options.plain_warnings()
def finetune(
    corpus: Annotated[Path, Argument(help="Your annotations: a file or a folder in any format.")],
    output: Annotated[Path, Option("--output", "-o", help="The run's folder.")],
    *,
    model: Annotated[
        str | None,
        Option("--model", "-m", help="The model to start from.", show_default="auto: by --lang"),
    ] = None,
    lang: LangOption = None,
    dev: Annotated[
        Path | None, Option(help="A corpus to score on, in place of holding documents out.")
    ] = None,
    held_out: Annotated[float, Option(help="The share of the documents to score on.")] = 0.2,
    scheme: Annotated[
        str | None,
        Option(help="A name for your guidelines.", show_default="the documents' own, or custom"),
    ] = None,
    steps: Annotated[
        int | None, Option(min=1, show_default="one for 300 words, from 20 to 400")
    ] = None,
    seed: Annotated[int, Option(min=0, help="For holding out and for training.")] = 0,
    gpu_id: Annotated[int, Option(help="The GPU to use, or -1 for the CPU.")] = -1,
    show: options.Printer,
    format: options.Format = None,
    encoding: EncodingOption = None,
    selection: SelectionGroup,
) -> None:
    """Train a model further on your annotations, and print its score before and after."""
    from spacy_coref.training import finetuning

    comparison = finetuning.finetune(
        corpus,
        output,
        model=model,
        lang=lang,
        dev=dev,
        held_out=held_out,
        scheme=scheme,
        steps=steps,
        seed=seed,
        format=format,
        encoding=encoding,
        selection=selection,
        gpu_id=gpu_id,
        say=partial(echo, err=True),
    )
    show(comparison, format_change)
