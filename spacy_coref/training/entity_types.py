"""Fitting the type scorer to the end. As a small part of the loss, it never learns rare types."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from spacy_coref.models.contract import Trained
from spacy_coref.models.span_ranker import get_head
from spacy_coref.nn.type_scorer import UNTYPED
from spacy_coref.training.parts import Reading

_N_ITERATIONS, _WEIGHT_DECAY = 60, 0.0005


def fit_types(trained: Trained, readings: Sequence[Reading]) -> None:
    """Logistic regression on the mentions' vectors. Without typed mentions, nothing changes."""
    types = torch.cat([reading.types for reading in readings])
    if not (typed := types != UNTYPED).any():
        return
    vectors, types = torch.cat([r.mentions.vectors for r in readings])[typed], types[typed]
    scorer = get_head(trained.model).ranker.types
    optimizer = torch.optim.LBFGS(
        scorer.parameters(), max_iter=_N_ITERATIONS, line_search_fn="strong_wolfe"
    )

    def step() -> Tensor:
        optimizer.zero_grad()
        logits = functional.linear(vectors, scorer.weight, scorer.bias)
        loss = (
            functional.cross_entropy(logits, types) + _WEIGHT_DECAY * scorer.weight.square().sum()
        )
        loss.backward()
        return loss

    optimizer.step(step)
    optimizer.zero_grad()
