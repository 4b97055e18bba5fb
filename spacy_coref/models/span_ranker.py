"""The span ranker: an encoder and a head."""

from collections.abc import Callable
from typing import Any

from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import Model
from thinc.types import Floats2d

from spacy_coref.models.contract import CorefModel, Outcome, Task
from spacy_coref.models.encoder.transformer import TransformerEncoder
from spacy_coref.models.head_shim import HeadShim
from spacy_coref.models.schemes import Scheme

_NAME = "span_ranker"
DEFAULT_ARCHITECTURE = {
    "@architectures": "spacy_coref.SpanRanker.v1",
    "encoder": {"@architectures": "spacy_coref.TransformerEncoder.v1"},
    "head": {
        "@architectures": "spacy_coref.RankerHead.v1",
        "pruner": {"@misc": "spacy_coref.CoarseToFine.v1"},
    },
}


def build_span_ranker(
    encoder: Model[list[Doc], list[Floats2d]], head: Model[Any, Any]
) -> CorefModel:
    """spacy_coref.SpanRanker.v1"""
    refs: dict[str, Model | None] = {"encoder": encoder, "head": head}
    return Model(_NAME, _forward, init=initialize, layers=[encoder, head], refs=refs)


def get_encoder(model: CorefModel) -> Model[list[Doc], list[Floats2d]]:
    return model.layers[0]


def get_head(model: CorefModel) -> HeadShim:
    shim = model.get_ref("head").shims[0]
    assert isinstance(shim, HeadShim)
    return shim


def listens(model: CorefModel) -> bool:
    """Whether another component computes its token vectors."""
    return any(hasattr(layer, "upstream_name") for layer in model.walk())


def suits_lanes(model: CorefModel) -> bool:
    """Whether it runs on a CPU, and is known to be safe in several threads at once."""
    encoder = get_encoder(model)
    return isinstance(encoder, TransformerEncoder) and encoder.backbone.device.type == "cpu"


def can_read_ahead(model: CorefModel) -> bool:
    """Whether its encoder can run on a later part of a text before the earlier ones are done."""
    return model.name == _NAME and suits_lanes(model)


def read_ahead(model: CorefModel, doc: Doc) -> Floats2d:
    return get_encoder(model).predict([doc])[0]


def set_precision(model: CorefModel, precision: str) -> None:
    get_head(model).precision = precision
    if isinstance(encoder := get_encoder(model), TransformerEncoder):
        encoder.precision = precision
        if precision in ("fp32", "bf16"):
            encoder.backbone.wake()


def start_untrained(model: CorefModel, sample: Doc) -> None:
    model.initialize(X=[Task(sample, Scheme("", 0))])


def initialize(model: CorefModel, X: list[Task] | None = None, Y: object = None) -> None:
    docs = [task.doc for task in X or () if len(task.doc)] or [Doc(Vocab(), words=["word"])]
    encoder = get_encoder(model)
    encoder.initialize(X=docs)
    # Not every encoder declares its width, but each shows it.
    get_head(model).build(encoder.predict(docs[:1])[0].shape[1])


def _forward(model: CorefModel, tasks: list[Task], is_train: bool) -> tuple[Outcome, Callable]:
    """Doc → windows → token vectors, and then the stages of `nn/ranker_head.py`."""
    encoder, head = model.layers
    if tasks and tasks[0].vectors is not None:
        return head((tasks, [tasks[0].vectors]), is_train)
    vectors, backprop_encoder = encoder([task.doc for task in tasks], is_train)
    outcome, backprop_head = head((tasks, vectors), is_train)
    return outcome, lambda weight: backprop_encoder(backprop_head(weight))
