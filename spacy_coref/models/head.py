"""The span ranker's head as a Thinc layer, and the parts that a config can give it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import safetensors.torch
import torch
from thinc.api import Model, Optimizer, PyTorchShim, get_torch_default_device
from torch import nn

from spacy_coref.document import CorefError
from spacy_coref.models import updates
from spacy_coref.models.ranking import run_head
from spacy_coref.nn.coref_head import SpanRanker
from spacy_coref.nn.fine_scorer import FineScorer
from spacy_coref.nn.inference import FirstOrder, HigherOrder
from spacy_coref.nn.linker import Linker
from spacy_coref.nn.mention_finder import MentionFinder
from spacy_coref.nn.part_scorer import PartScorer
from spacy_coref.nn.pruning import CoarseToFine, Nearest

# Makes a stage of the head, given the width of a mention's vector.
Stage = Callable[[int], nn.Module]


class HeadShim(PyTorchShim):
    """Holds a ranker that is built once the encoder's width is known."""

    def __init__(self, make: Callable[[int], nn.Module], *, max_schemes: int) -> None:
        super().__init__(None)
        self.make = make
        self.max_schemes = max_schemes
        self.token_width: int | None = None
        self.precision = "auto"

    @property
    def ranker(self) -> Any:
        """A SpanRanker or a QuestionAnswerer. Either has a `finder`."""
        return self._model

    def build(self, token_width: int) -> None:
        self._model = self.make(token_width).to(get_torch_default_device())
        self.token_width = token_width

    def finish_update(self, optimizer: Optimizer) -> None:
        updates.step(self._model, optimizer, key=self.id)

    def to_bytes(self) -> bytes:
        if self.token_width is None:
            return b""
        state = self._model.state_dict() | {"token_width": torch.tensor(self.token_width)}
        return safetensors.torch.save(state)

    def from_bytes(self, bytes_data: bytes) -> "HeadShim":
        if bytes_data:
            state = safetensors.torch.load(bytes_data)
            self.build(int(state.pop("token_width")))
            self._model.load_state_dict(state)
        return self


def build_head(
    pruner: Stage,
    inference: Stage | None = None,
    max_span_width: int = 30,
    mentions_per_token: float = 0.4,
    min_mention_score: float = -3.5,
    mention_scorer_width: int = 256,
    mention_width: int = 512,
    fine_scorer_width: int = 256,
    max_schemes: int = 8,
    genres: list[str] | None = None,
    coarse_loss: float = 0.5,
    dropout: float = 0.2,
) -> Model[Any, Any]:
    """spacy_coref.RankerHead.v1"""
    finder = partial(
        MentionFinder,
        scorer_width=mention_scorer_width,
        mention_width=mention_width,
        max_span_width=max_span_width,
        mentions_per_token=mentions_per_token,
        min_mention_score=min_mention_score,
        n_schemes=max_schemes,
        genres=genres or (),
        dropout=dropout,
    )
    scorer = partial(FineScorer, mention_width=mention_width, width=fine_scorer_width)
    make = partial(
        _assemble, finder, pruner, scorer, inference or FirstOrder, coarse_loss, mention_width
    )
    return Model("coref_head", run_head, shims=[HeadShim(make, max_schemes=max_schemes)])


def build_coarse_to_fine(n_antecedents: int = 50) -> Stage:
    """spacy_coref.CoarseToFine.v1"""
    return partial(CoarseToFine, n_antecedents=positive(n_antecedents, "n_antecedents"))


def build_nearest(n_antecedents: int = 50) -> Stage:
    """spacy_coref.Nearest.v1"""
    return partial(Nearest, n_antecedents=positive(n_antecedents, "n_antecedents"))


def build_first_order() -> Stage:
    """spacy_coref.FirstOrder.v1"""
    return FirstOrder


def build_higher_order(n_rounds: int = 1) -> Stage:
    """spacy_coref.HigherOrder.v1"""
    return partial(HigherOrder, n_rounds=positive(n_rounds, "n_rounds"))


def positive(value: int, name: str) -> int:
    if value < 1:
        raise CorefError(f"{name} is {value}. Set it to 1 or more.")
    return value


def _assemble(
    finder: Callable,
    pruner: Stage,
    scorer: Callable,
    inference: Stage,
    coarse_loss: float,
    width: int,
    token_width: int,
) -> SpanRanker:
    linker = Linker(
        pruner=pruner(width), scorer=scorer(), inference=inference(width), coarse_loss=coarse_loss
    )
    return SpanRanker(
        finder=finder(token_width=token_width), linker=linker, parts=PartScorer(mention_width=width)
    )
