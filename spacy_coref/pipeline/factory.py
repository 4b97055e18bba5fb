"""The `neural_coref` factory. spaCy imports this for every pipeline, so it stays light."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.util import get_package_version
from thinc.api import Model

from spacy_coref.annotations.clusters import DEFAULT_PREFIX
from spacy_coref.document import DEFAULT_SCHEME
from spacy_coref.storage.bundled import AUTO
from spacy_coref.storage.catalogue import choose_model
from spacy_coref.storage.garbage_collector import collector_paused
from spacy_coref.view import register_extensions

_DISTRIBUTION = "spacy-neural-coref"

register_extensions()


@Language.factory(
    "neural_coref",
    assigns=["doc.spans"],
    default_config={
        "pretrained": AUTO,
        "scheme": DEFAULT_SCHEME,
        "threshold": 0.0,
        "mentions_key": None,
        "span_cluster_prefix": DEFAULT_PREFIX,
        "precision": "auto",
        "encoder_path": None,
        "segment_length": 3000,
        "cast_file": None,
        "decoder": {"@misc": "spacy_coref.EntityDecoder.v1"},
        "model": None,
        "scorer": {"@scorers": "spacy_coref.Scorer.v1"},
    },
    default_score_weights={
        "coref_conll_f": 1.0,
        "coref_muc_f": 0.0,
        "coref_b_cubed_f": 0.0,
        "coref_ceaf_e_f": 0.0,
        "coref_lea_f": 0.0,
        "coref_mentions_r": 0.0,
    },
)
def make_neural_coref(
    nlp: Language,
    name: str,
    pretrained: str | None,
    scheme: str | None,
    threshold: float | None,
    mentions_key: str | None,
    span_cluster_prefix: str,
    precision: str,
    encoder_path: str | None,
    segment_length: int,
    cast_file: str | None,
    decoder: Any,
    model: Model | None,
    scorer: Callable | None,
) -> TrainablePipe:
    with collector_paused():
        from spacy_coref.pipeline.component import NeuralCoref
        from spacy_coref.pipeline.settings import Settings, with_cast_file

    settings = Settings(
        pretrained=pretrained and choose_model(pretrained, nlp.vocab.lang),
        scheme=scheme,
        threshold=float(threshold or 0),
        mentions_key=mentions_key,
        span_cluster_prefix=span_cluster_prefix,
        precision=precision,
        encoder_path=encoder_path,
        segment_length=segment_length,
        decoder=with_cast_file(decoder, cast_file, nlp.vocab.lang) if cast_file else decoder,
    )
    _require_this_package(nlp)
    return NeuralCoref(nlp.vocab, model, name, settings=settings, scorer=scorer)


def _require_this_package(nlp: Language) -> None:
    """Or else `spacy package` pins this minor version, though later ones open the pipeline too."""
    requirements = nlp.meta.setdefault("requirements", [])
    if not any(requirement.startswith(_DISTRIBUTION) for requirement in requirements):
        requirements.append(f"{_DISTRIBUTION}>={get_package_version(_DISTRIBUTION) or 0}")
