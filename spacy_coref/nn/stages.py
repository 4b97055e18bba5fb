"""What the stages hand to one another. Spans are half-open token offsets into the batch."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Self

import torch
from torch import Tensor


@dataclass(frozen=True)
class Rows:
    """Tensors that share their first dimension."""

    def __len__(self) -> int:
        return len(getattr(self, fields(self)[0].name))

    def __getitem__(self, rows: Tensor | slice) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

    @classmethod
    def join(cls, parts: list[Self]) -> Self:
        return cls(*(torch.cat([getattr(part, f.name) for part in parts]) for f in fields(cls)))


@dataclass(frozen=True)
class Tokens(Rows):
    """What is known of each token besides its vector. Every field is (n_tokens,)."""

    documents: Tensor  # ascending ids
    schemes: Tensor
    has_parts: Tensor  # whether the scheme marks split antecedents
    genres: Tensor  # 0 where unknown
    segments: Tensor  # ascending ids of stretches that no span may leave
    positions: Tensor
    sentences: Tensor
    quotes: Tensor  # how many quotation marks came before
    speakers: Tensor  # 0 where unknown
    words: Tensor  # the hash of the lower-cased word, never 0
    capitalised: Tensor


@dataclass(frozen=True)
class Gold:
    spans: Tensor  # (n_gold, 2), in text order
    clusters: Tensor  # (n_gold,), ids from 1, unique in the batch
    complete: Tensor  # (n_documents,), whether an unmarked span is known to be no mention
    parts: Tensor  # (n_parts, 2), a cluster and one of its parts
    types: Tensor  # (n_clusters + 1,), by cluster id, with -1 where it is not known


@dataclass(frozen=True)
class Mentions(Rows):
    """The spans that survive pruning, with all that is needed to score them in pairs."""

    spans: Tensor  # (n_mentions, 2), in text order
    scores: Tensor  # (n_mentions,), logits
    vectors: Tensor  # (n_mentions, width)
    words: Tensor  # (n_mentions, max_span_width), padded with 0
    capitalised: Tensor  # (n_mentions, max_span_width)
    attention: Tensor  # (n_mentions, max_span_width)
    # Those of the first token, each (n_mentions,).
    documents: Tensor
    positions: Tensor
    sentences: Tensor
    quotes: Tensor
    speakers: Tensor

    def keep(self, rows: Sequence[int]) -> "Mentions":
        return self[torch.tensor(rows, dtype=torch.long, device=self.spans.device)]


@dataclass(frozen=True)
class Antecedents(Rows):
    """Each mention's candidates. The dummy antecedent is left out, and scores 0."""

    indices: Tensor  # (n_mentions, n_antecedents)
    scores: Tensor  # (n_mentions, n_antecedents), -inf where there is no candidate
