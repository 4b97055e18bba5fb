"""A config's `[training]` block, as `train` reads it. Each setting works, or is refused by name."""

from typing import Any

from spacy.language import Language
from spacy.schemas import ConfigSchemaTraining
from spacy.util import registry

from spacy_coref.document import CorefError
from spacy_coref.models.encoder.transformer import TransformerEncoder
from spacy_coref.models.span_ranker import get_encoder
from spacy_coref.pipeline.component import find_component

# spaCy writes this into any config that it fills, so it cannot be taken for the user's wish.
_DEFAULT_DROPOUT = 0.1
_ALONE = "This command trains neural_coref alone"
IDLE_DROPOUT = (
    "training.dropout does not reach this model. Set `dropout` in the model's `head` and "
    "`encoder` blocks instead."
)


def read_settings(nlp: Language, *, from_first_release: bool) -> dict[str, Any]:
    """A run that the first release began must end as it would have there."""
    block = nlp.config.interpolate()["training"]
    settings = registry.resolve(block, schema=ConfigSchemaTraining)
    if from_first_release:
        return settings | {"patience": 0, "before_update": None}
    _check_settings(settings)
    _check_pipeline(nlp)
    return settings


def _check_settings(settings: dict[str, Any]) -> None:
    for name in ("max_steps", "eval_frequency"):
        if settings[name] < 1:
            raise CorefError(f"A run is counted in steps. Set training.{name} to 1 or more.")
    if settings["max_epochs"] > 0:
        raise CorefError("A run is counted in steps. Set training.max_epochs to -1.")
    if settings["accumulate_gradient"] != 1:
        raise CorefError("Set training.accumulate_gradient to 1, and raise the batcher's `words`.")
    if settings["dropout"] != _DEFAULT_DROPOUT:
        raise CorefError(IDLE_DROPOUT)
    if settings["optimizer"].averages is not None:
        raise CorefError(
            "Thinc does not apply averages to torch's weights. "
            "Set training.optimizer.use_averages to false."
        )
    for name in ("frozen_components", "annotating_components"):
        if settings[name]:
            raise CorefError(f"{_ALONE}. Set training.{name} to [], or use `spacy train`.")


def _check_pipeline(nlp: Language) -> None:
    component = find_component(nlp)
    encoder = get_encoder(component.trained.model)
    if len(nlp.pipeline) > 1 or not isinstance(encoder, TransformerEncoder):
        raise CorefError(
            f"{_ALONE}, with spacy_coref.TransformerEncoder.v1. "
            "Use `spacy train` for other pipelines."
        )
    if component.settings.mentions_key is not None:
        raise CorefError("Train with mentions_key = null, and set it when you load the pipeline.")
