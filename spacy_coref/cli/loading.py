"""The options that choose a model, and the pipeline that they make."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Annotated

import typer

from spacy_coref.cli.options import PrecisionOption, SchemeOption, ThresholdOption  # noqa: F401
from spacy_coref.document import MAX_CHARACTERS, CorefError

if TYPE_CHECKING:
    from spacy.language import Language

FACTORY = "neural_coref"
_PANEL = "Model"

ModelOption = Annotated[
    str | None,
    typer.Option(
        "--model",
        "-m",
        help="A bundled model, an installed model package or a pipeline folder.",
        show_default="en_coref_base",
        rich_help_panel=_PANEL,
    ),
]
LangOption = Annotated[
    str | None,
    typer.Option(
        help="The language of spaCy's tokenizer.",
        show_default="the model's",
        rich_help_panel=_PANEL,
    ),
]


class LoadingError(CorefError):
    """The model or a setting is at fault and not the input, so no other input is worth trying."""


@dataclass
class Model:
    """The component's settings. None leaves one at its default."""

    pretrained: str | None = None
    scheme: str | None = None
    threshold: float | None = None
    precision: str | None = None
    lang: str | None = None

    @cached_property
    def nlp(self) -> Language:
        """Loaded when the first text needs it, so that bad input is refused without a wait."""
        import spacy

        from spacy_coref.storage.catalogue import DEFAULT_MODEL, language_of

        try:
            lang = self.lang or language_of(self.pretrained or DEFAULT_MODEL)
            nlp = spacy.blank(lang)
        except CorefError as error:
            raise LoadingError(str(error)) from None
        except ImportError as error:
            raise LoadingError(f"spaCy has no tokenizer for --lang {lang}: {error}") from None
        nlp.max_length = MAX_CHARACTERS
        names = ("pretrained", "scheme", "threshold", "precision")
        config = {name: value for name in names if (value := getattr(self, name)) is not None}
        try:
            nlp.add_pipe(FACTORY, config=config).load()  # type: ignore[attr-defined]
        except (CorefError, OSError) as error:
            raise LoadingError(str(error)) from None
        return nlp
