"""One way from any kind of model name to a pipeline."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from spacy_coref.document import CorefError
from spacy_coref.storage.catalogue import language_of

FACTORY = "neural_coref"


def load_pipeline(
    model: str, settings: Mapping[str, Any], *, scheme: str | None = None
) -> Language:
    """A saved pipeline runs whole, with its own tokenizer and the components that it needs.

    `scheme` is a wish: unlike a setting, it is no error if the pipeline cannot take it.
    """
    wanted = {**settings, "scheme": scheme} if scheme else settings
    config_path = _pipeline_config(model)
    if config_path is None:
        nlp = spacy.blank(language_of(model))
        nlp.add_pipe(FACTORY, config={"pretrained": model, **wanted})
        return nlp
    components = spacy.util.load_config(config_path)["components"]
    ours = [name for name, config in components.items() if config.get("factory") == FACTORY]
    if settings and not ours:
        raise CorefError(
            f"{model} has no {FACTORY} component, so it cannot take a "
            f"{' or '.join(settings)}. Leave that option out."
        )
    overrides = {f"components.{n}.{key}": v for n in ours for key, v in wanted.items()}
    nlp = spacy.load(model, config=overrides)
    assigns = (nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names)
    if not ours and not any("doc.spans" in attributes for attributes in assigns):
        raise CorefError(
            f"No component of {model} sets doc.spans, so it finds no clusters. "
            f"Give a pipeline with {FACTORY} in it."
        )
    return nlp


def _pipeline_config(model: str) -> Path | None:
    if (Path(model) / "config.cfg").is_file():
        return Path(model) / "config.cfg"
    if model.isidentifier() and spacy.util.is_package(model):
        return next(spacy.util.get_package_path(model).glob("*/config.cfg"), None)
    return None
