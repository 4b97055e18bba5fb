"""One way from any kind of model name to a pipeline."""

import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from spacy_coref.annotations.clusters import DEFAULT_PREFIX
from spacy_coref.document import CorefError
from spacy_coref.storage.bundled import AUTO, is_bundled
from spacy_coref.storage.catalogue import language_of

FACTORY = "neural_coref"
# What a saved component's config says of the weights, which its own folder says too.
_NOT_SETTINGS = ("factory", "pretrained", "model", "scorer")


def load_pipeline(
    model: str | None,
    settings: Mapping[str, Any],
    *,
    scheme: str | None = None,
    lang: str | None = None,
) -> Language:
    """A saved pipeline runs whole, with its own tokenizer, components and settings.

    model: a bundled model (None for "auto"), a package, a pipeline's or a component's folder
    settings: those of the component, which overrule the saved ones
    scheme: a wish. Unlike a setting, it is no error if the pipeline cannot take it
    lang: run the component alone, after spaCy's tokenizer for this language
    """
    model = AUTO if model is None else model
    wanted = {**settings, "scheme": scheme} if scheme else settings
    folder = _pipeline_folder(model)
    components = _read_components(folder) if folder else {}
    ours = [name for name, config in components.items() if config.get("factory") == FACTORY]
    if folder is None or lang:
        saved = components[ours[-1]] if ours else {}
        kept = {key: value for key, value in saved.items() if key not in _NOT_SETTINGS}
        nlp = blank_pipeline(lang or language_of(model))
        nlp.add_pipe(FACTORY, config={**kept, "pretrained": model, **wanted})
        return nlp
    if settings and not ours:
        raise CorefError(
            f"{model} has no {FACTORY} component, so it cannot take a "
            f"{' or '.join(settings)}. Leave that option out."
        )
    overrides = {f"components.{n}.{key}": v for n in ours for key, v in wanted.items()}
    nlp = _load(model, components, overrides)
    assigns = (nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names)
    if not coref_names(nlp) and not any("doc.spans" in attributes for attributes in assigns):
        raise CorefError(
            f"No component of {model} sets doc.spans, so it finds no clusters. "
            f"Give a pipeline with {FACTORY} in it."
        )
    return nlp


def blank_pipeline(lang: str) -> Language:
    try:
        return spacy.blank(lang)
    except ImportError as error:
        raise CorefError(
            f"spaCy has no tokenizer for {lang!r} here. Give a language code, or xx. "
            + " ".join(str(error).split())
        ) from None


def coref_names(nlp: Language) -> list[str]:
    return [name for name in nlp.pipe_names if nlp.pipe_factories[name] == FACTORY]


def coref_config(nlp: Language) -> Mapping[str, Any]:
    """That of the last coreference component. Empty where another kind finds the clusters."""
    names = coref_names(nlp)
    return nlp.get_pipe_config(names[-1]) if names else {}


def cluster_prefix(nlp: Language) -> str:
    return coref_config(nlp).get("span_cluster_prefix", DEFAULT_PREFIX)


def _pipeline_folder(model: str) -> Path | None:
    """A training run's folder has a config too, but no meta.json."""
    if not model or is_bundled(model):
        return None
    folders = [Path(model)]
    if not Path(model).is_dir() and model.isidentifier() and spacy.util.is_package(model):
        folders = sorted(spacy.util.get_package_path(model).iterdir())
    return next(
        (f for f in folders if (f / "config.cfg").is_file() and (f / "meta.json").is_file()), None
    )


def _read_components(folder: Path) -> dict[str, Any]:
    path = folder / "config.cfg"
    try:
        return spacy.util.load_config(path, interpolate=True)["components"]
    except (ValueError, KeyError):
        raise CorefError(f"{path} is damaged. Save or copy the pipeline again.") from None


def _load(model: str, components: Mapping[str, Any], overrides: dict[str, Any]) -> Language:
    is_folder = Path(model).is_dir()
    # A package brings the code of its custom components, and a folder does not.
    has_factory = spacy.blank("xx").has_factory
    foreign = [n for n, c in components.items() if is_folder and not has_factory(c["factory"])]
    if foreign:
        warnings.warn(
            f"{model} runs without {', '.join(foreign)}, whose code is not installed. "
            "To include it, make a package with `spacy package --code`.",
            stacklevel=1,
        )
    try:
        return spacy.load(Path(model) if is_folder else model, config=overrides, exclude=foreign)
    except CorefError:
        raise
    except (ValueError, ImportError) as error:
        raise CorefError(
            f"spaCy cannot load {model}. To run its coreference component alone, give that "
            f"component's folder. {' '.join(str(error).split())}"
        ) from None
