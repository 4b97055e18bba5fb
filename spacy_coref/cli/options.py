"""The options that several commands share, alone and in groups."""

import functools
import inspect
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import typer

from spacy_coref.batch import Inputs, Model, Output, Workers
from spacy_coref.batch.texts import BATCH_SIZE
from spacy_coref.formats.files import FORMATS
from spacy_coref.formats.selection import Selection

_model_option = functools.partial(typer.Option, rich_help_panel="Model")
_tool_option = functools.partial(typer.Option, rich_help_panel="Annotation tools")
_ray_option = functools.partial(typer.Option, rich_help_panel="Ray")

EncodingOption = Annotated[
    str | None,
    typer.Option(
        help="The encoding of input that has no byte-order mark, such as cp1252.",
        show_default="UTF-8",
    ),
]
OutputOption = Annotated[
    Path | None, typer.Option("--output", "-o", help="Write to this file, not to standard output.")
]
SchemeOption = Annotated[
    str | None,
    _model_option(
        help="What counts as a mention: ontonotes, gum, litbank, craft, or your own model's scheme."
    ),
]
ThresholdOption = Annotated[
    float | None, _model_option(min=0, max=1, help="Drop links below this probability.")
]
LangOption = Annotated[
    str | None, _model_option(help="The texts' language, such as fr.", show_default="the model's")
]
PrecisionOption = Annotated[
    Literal["auto", "fp32", "bf16", "int8"] | None,
    _model_option(help="The model's number format.", show_default="auto"),
]
BatchSizeOption = Annotated[
    int | None,
    _model_option(
        min=1,
        help="The most texts to give the model at once.",
        show_default=f"{BATCH_SIZE}, or 1 from standard input",
    ),
]
LayerOption = Annotated[
    list[str] | None, _tool_option(help="The layer that has the mentions. May be repeated.")
]
RelationOption = Annotated[
    list[str] | None, _tool_option(help="A relation that means coreference. May be repeated.")
]


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Lets a command take several options as one value, which Typer has no way to do.

    A parameter of the type `Annotated[T, make]` stands for the options of the function `make`,
    and gets its result.
    """
    groups = {}
    options: list[inspect.Parameter] = []
    for name, parameter in inspect.signature(command).parameters.items():
        if inspect.isfunction(make := get_args(parameter.annotation)[-1]):
            groups[name] = (make, inspect.signature(make).parameters)
            options += groups[name][1].values()
        else:
            options.append(parameter)

    @functools.wraps(command)
    def run(**values: Any) -> None:
        made = {
            name: make(**{option: values.pop(option) for option in own})
            for name, (make, own) in groups.items()
        }
        command(**values, **made)

    keywords = [option.replace(kind=option.KEYWORD_ONLY) for option in options]
    run.__signature__ = inspect.Signature(keywords)  # type: ignore[attr-defined]
    run.__annotations__ = {option.name: option.annotation for option in options}
    return run


def _inputs(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="INPUT",
            help="Text files, JSON lines, corpus files, folders, or - for standard input.",
            readable=False,  # reported later, as one bad file among the others
            show_default=False,
        ),
    ] = None,
    format: Annotated[
        str | None,
        typer.Option(help=f"text, {', '.join(FORMATS)}. By default it follows from the extension."),
    ] = None,
    field: Annotated[
        str, typer.Option(help="The field of a JSON record that holds its text.")
    ] = Inputs.field,
    encoding: EncodingOption = None,
    markup: Annotated[
        Literal["markdown", "html", "none"] | None,
        typer.Option(
            help="Read only the prose of such texts. By default it follows the extension."
        ),
    ] = None,
) -> Inputs:
    return Inputs(paths or ([] if sys.stdin.isatty() else ["-"]), format, field, encoding, markup)


def _output(
    output: OutputOption = None,
    output_dir: Annotated[
        Path | None,
        typer.Option(help="Write a file for each input, of the same name, in this folder."),
    ] = None,
    json: Annotated[
        bool, typer.Option("--json", help="Write JSON lines, as is done for JSON lines input.")
    ] = False,
) -> Output:
    return Output(output, output_dir, json)


def _model(
    model: Annotated[
        str | None,
        _model_option(
            "--model",
            "-m",
            help="A bundled model, an installed model package or a pipeline folder.",
            show_default="auto: by --lang",
        ),
    ] = None,
    scheme: SchemeOption = None,
    threshold: ThresholdOption = None,
    precision: PrecisionOption = None,
    lang: LangOption = None,
    cast_file: Annotated[
        Path | None,
        _model_option(help="Characters and their other names, as `cast --csv` writes them."),
    ] = None,
) -> Model:
    return Model(model, scheme, threshold, precision, lang, str(cast_file) if cast_file else None)


def _workers(
    ray: Annotated[
        bool, _ray_option("--ray", help="Share JSON lines or Parquet out among workers.")
    ] = False,
    ray_address: Annotated[
        str | None, _ray_option(help="A running cluster.", show_default="a local Ray")
    ] = None,
    workers: Annotated[
        int | None, _ray_option(min=1, show_default="one for each core, if memory allows")
    ] = None,
) -> Workers | None:
    return Workers(ray_address, workers) if ray or ray_address or workers else None


def _selection(
    layer: LayerOption = None,
    relation: RelationOption = None,
    annotator: Annotated[str | None, _tool_option(help="Whose annotations to read.")] = None,
) -> Selection:
    return Selection(layer or (), relation or (), annotator)


SelectionGroup = Annotated[Selection, _selection]
InputGroup = Annotated[Inputs, _inputs]
OutputGroup = Annotated[Output, _output]
ModelGroup = Annotated[Model, _model]
RayGroup = Annotated[Workers | None, _workers]
