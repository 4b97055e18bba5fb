"""The span ranker's head as a Thinc layer, and the parts that a config can give it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from thinc.api import Model
from thinc.types import Floats2d
from torch import nn

from spacy_coref.document import CorefError
from spacy_coref.models.bridge import Bridge
from spacy_coref.models.contract import Outcome, Ranking, Task
from spacy_coref.models.head_shim import HeadShim
from spacy_coref.models.packing import Pack
from spacy_coref.models.precision import choose_dtype, running_in
from spacy_coref.nn.fine_scorer import FineScorer
from spacy_coref.nn.inference import FirstOrder, HigherOrder
from spacy_coref.nn.linker import Linker
from spacy_coref.nn.mention_finder import MentionFinder
from spacy_coref.nn.part_scorer import PartScorer
from spacy_coref.nn.pruning import CoarseToFine, Nearest
from spacy_coref.nn.ranker_head import RankerHead
from spacy_coref.nn.type_scorer import TypeScorer

# Makes a stage of the head, given the width of a mention's vector.
Stage = Callable[[int], nn.Module]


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
    return Model("coref_head", _forward, shims=[HeadShim(make, max_schemes=max_schemes)])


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
) -> RankerHead:
    linker = Linker(
        pruner=pruner(width), scorer=scorer(), inference=inference(width), coarse_loss=coarse_loss
    )
    return RankerHead(
        finder=finder(token_width=token_width),
        linker=linker,
        parts=PartScorer(mention_width=width),
        types=TypeScorer(mention_width=width),
    )


def _forward(
    model: Model, inputs: tuple[list[Task], list[Floats2d]], is_train: bool
) -> tuple[Outcome, Callable]:
    tasks, arrays = inputs
    shim: Any = model.shims[0]
    head, device, task = shim.ranker, shim.device, tasks[0]
    pack, bridge = Pack(tasks, device, head.finder.genre_rows), Bridge(arrays, device, is_train)
    backprop = partial(bridge.backprop, ops=model.ops)
    if not len(pack.tokens):
        return Outcome([Ranking.empty()] * len(tasks), memory=task.memory), backprop
    # On a CPU, bf16 kernels are compiled for each shape, and the head's shapes seldom come twice.
    avoids_bf16 = not is_train and device.type == "cpu" and shim.precision != "bf16"
    dtype = torch.float32 if avoids_bf16 else choose_dtype(shim.precision, device)
    with torch.set_grad_enabled(is_train), running_in(dtype, device):
        if task.labels is not None:
            gold = pack.gold(max_width=head.finder.max_span_width)
            bridge.loss = loss = head.loss(bridge.words(pack), pack.tokens, gold)
            return Outcome(loss=loss.item()), backprop
        given = None if task.mentions is None else pack.given_mentions()
        found = head(bridge.words(pack), pack.tokens, given=given, memory=task.memory)
    mentions = found.mentions
    rankings = pack.unpack(
        mentions.spans, mentions.scores, found.antecedents, found.splits, found.types
    )
    memory = None if task.next_start is None else pack.before_the_next(found.known)
    return Outcome(rankings, memory=memory), backprop
