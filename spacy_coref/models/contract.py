"""What the component asks of a model, whichever way the model finds its answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc
from thinc.api import Model

TokenSpan = tuple[int, int]


@dataclass(frozen=True)
class Task:
    """One Doc to resolve. Spans are its token offsets, and neither end is whitespace."""

    doc: Doc
    scheme: int
    # Cluster these instead of finding mentions.
    mentions: Sequence[TokenSpan] | None = None
    # In training: each gold mention's cluster, and whether other spans are known to be none.
    gold: Mapping[TokenSpan, int] = field(default_factory=dict)
    complete: bool = False


@dataclass(frozen=True)
class Ranking:
    """A Doc's candidate mentions, and candidate antecedents for each. No antecedent scores 0."""

    spans: NDArray[np.int64]  # (n_mentions, 2), in text order
    mention_scores: NDArray[np.float32]  # (n_mentions,), logits
    antecedents: NDArray[np.int64]  # (n_mentions, n_antecedents)
    scores: NDArray[np.float32]  # (n_mentions, n_antecedents), -inf where there is no candidate

    @classmethod
    def empty(cls) -> "Ranking":
        spans, scores = np.zeros((0, 2), np.int64), np.zeros((0, 1), np.float32)
        return cls(spans, scores[:, 0], spans[:, :1], scores)


@dataclass(frozen=True)
class Outcome:
    """Rankings in prediction, and a loss in training. Backprop takes the weight of that loss."""

    rankings: Sequence[Ranking] = ()
    loss: float = 0.0


CorefModel = Model[list[Task], Outcome]
