"""What the component asks of a model, whichever way the model finds its answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc
from thinc.api import Model
from thinc.types import Floats2d

from spacy_coref.models.schemes import Scheme, Schemes

TokenSpan = tuple[int, int]


class Memory(Protocol):
    """What a model keeps of earlier mentions, a row for each, to link later text to them."""

    def __len__(self) -> int: ...

    def keep(self, rows: Sequence[int]) -> "Memory": ...


@dataclass(frozen=True)
class Labels:
    """The right answer for a Doc. By default it judges nothing."""

    mentions: Mapping[TokenSpan, int] = field(default_factory=dict)  # each with its cluster
    parts: Mapping[int, Sequence[int]] = field(default_factory=dict)  # by cluster
    complete: bool = False  # whether any other span is known to be no mention
    types: Mapping[int, str] = field(default_factory=dict)  # by cluster


@dataclass(frozen=True)
class Task:
    """One Doc to resolve. Spans are its token offsets, and neither end is whitespace."""

    doc: Doc
    scheme: Scheme
    # Cluster these instead of finding mentions.
    mentions: Sequence[TokenSpan] | None = None
    # The text before this Doc. A task that is part of a longer text is alone in its batch.
    memory: Memory | None = None
    # If there is more text: the token of this Doc at which the next one begins.
    next_start: int | None = None
    # With these, the outcome is a loss. All the tasks of a batch have them, or none has.
    labels: Labels | None = None
    # The encoder's output, if `read_ahead` has worked it out. Such a task is alone in its batch.
    vectors: Floats2d | None = None


@dataclass(frozen=True)
class Split:
    """That a mention stands for several entities. All scores are logits."""

    score: float
    parts: Mapping[int, float]  # candidates, counted as antecedents are


@dataclass(frozen=True)
class Ranking:
    """A Doc's candidate mentions, and candidate antecedents for each. No antecedent scores 0."""

    spans: NDArray[np.int64]  # (n_mentions, 2), in text order
    mention_scores: NDArray[np.float32]  # (n_mentions,), logits
    # (n_mentions, n_antecedents), counting the rows of the task's memory and then the mentions
    antecedents: NDArray[np.int64]
    scores: NDArray[np.float32]  # (n_mentions, n_antecedents), -inf where there is no candidate
    splits: Mapping[int, Split] = field(default_factory=dict)  # by mention
    types: NDArray[np.float32] | None = None  # (n_mentions, n_types), probabilities
    knows_names: bool = False  # as its scheme says

    @classmethod
    def empty(cls) -> "Ranking":
        spans, scores = np.zeros((0, 2), np.int64), np.zeros((0, 1), np.float32)
        return cls(spans, scores[:, 0], spans[:, :1], scores)


@dataclass(frozen=True)
class Outcome:
    """Rankings or, for tasks with labels, a loss. Backprop takes the weight of that loss."""

    rankings: Sequence[Ranking] = ()
    loss: float = 0.0
    # For a task with `next_start`: its memory, followed by its own mentions.
    memory: Memory | None = None


CorefModel = Model[list[Task], Outcome]


@dataclass
class Trained:
    """A model with its weights, and what it knows of the data that it was trained on."""

    model: CorefModel
    lang: str
    schemes: Schemes
    # The model's config block. None where the pipeline's own config holds it.
    architecture: dict[str, Any] | None
