"""The options that several commands share."""

from typing import Annotated, Literal

import typer

_MODEL = "Model"

EncodingOption = Annotated[
    str | None,
    typer.Option(
        help="The encoding of input that has no byte-order mark, such as cp1252.",
        show_default="UTF-8",
    ),
]
SchemeOption = Annotated[
    str | None,
    typer.Option(
        help="What counts as a mention: ontonotes, gum, litbank, or a scheme of your own model.",
        rich_help_panel=_MODEL,
    ),
]
ThresholdOption = Annotated[
    float | None,
    typer.Option(min=0, max=1, help="Drop links below this probability.", rich_help_panel=_MODEL),
]
PrecisionOption = Annotated[
    Literal["auto", "fp32", "bf16", "int8"] | None,
    typer.Option(help="The model's number format.", show_default="auto", rich_help_panel=_MODEL),
]
