"""From mentions to scored antecedents: the coarse stage, and then the fine one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional

from spacy_coref.nn.fine_scorer import FineScorer
from spacy_coref.nn.loss import antecedent_loss
from spacy_coref.nn.pair_features import compare_words
from spacy_coref.nn.stages import Antecedents, Mentions

# Mentions scored at once, so that memory grows with their number and not with its square.
_BLOCK = 64
# A pair with a lower coarse score is too unlikely for the fine score to save, and gets none.
_HOPELESS = -7.0


@dataclass(frozen=True)
class Candidates:
    """Some mentions in a row, and the candidates that the pruner left them."""

    start: int
    antecedents: Antecedents  # with their coarse scores
    shared_words: Tensor  # (n_mentions, n_antecedents, N_WORD_FEATURES)
    loss: Tensor | float


class Linker(nn.Module):
    def __init__(
        self, *, pruner: nn.Module, scorer: FineScorer, inference: nn.Module, coarse_loss: float
    ) -> None:
        super().__init__()
        self.pruner = pruner
        self.scorer = scorer
        self.inference = inference
        # A pruner without weights has nothing to learn.
        self.coarse_loss = coarse_loss if list(pruner.parameters()) else 0.0

    def prune(
        self, mentions: Mentions, *, n_linked: int = 0, labels: Tensor | None = None
    ) -> list[Candidates]:
        """The first `n_linked` mentions are candidates only, and get none of their own."""
        return list(self._prune(mentions, n_linked, labels))

    def score(self, mentions: Mentions, blocks: list[Candidates]) -> Antecedents:
        return self.inference(mentions.vectors, partial(self._score, mentions, blocks, _HOPELESS))

    def learn(self, mentions: Mentions, labels: Tensor) -> tuple[Antecedents, Tensor]:
        """labels: (n_mentions,), as `antecedent_loss` takes them"""
        blocks = self.prune(mentions, labels=labels)
        found = self.inference(mentions.vectors, partial(self._score, mentions, blocks, -torch.inf))
        loss = antecedent_loss(found.scores, labels, labels[found.indices])
        # The full score alone could not teach the pruner about antecedents that it drops.
        return found, loss + self.coarse_loss * sum(block.loss for block in blocks)

    def _prune(
        self, mentions: Mentions, n_linked: int, labels: Tensor | None
    ) -> Iterator[Candidates]:
        indices = torch.arange(len(mentions), device=mentions.spans.device)
        for start in range(n_linked, len(mentions), _BLOCK):
            first = int(torch.searchsorted(mentions.documents, mentions.documents[start]))
            rows, columns = slice(start, start + _BLOCK), slice(first, start + _BLOCK)
            later, earlier = mentions[rows], mentions[columns]
            allowed = indices[columns] < indices[rows, None]
            allowed &= earlier.documents == later.documents[:, None]
            shared_words = compare_words(later, earlier)
            shortlist = self.pruner(later, earlier, shared_words=shared_words, allowed=allowed)
            kept = indices[: len(later), None], shortlist.columns
            loss: Tensor | float = 0.0
            if labels is not None:
                loss = antecedent_loss(shortlist.scores, labels[rows], labels[None, columns])
            candidates = Antecedents(first + shortlist.columns, shortlist.scores[kept])
            yield Candidates(start, candidates, shared_words[kept], loss)

    def _score(
        self, mentions: Mentions, blocks: list[Candidates], floor: float, vectors: Tensor
    ) -> Antecedents:
        """Add to each coarse score the fine score of these vectors for the mentions."""
        if not blocks:
            return Antecedents(mentions.spans.new_zeros(0, 1), mentions.scores.new_zeros(0, 1))
        mentions, projected = replace(mentions, vectors=vectors), self.scorer.project(vectors)
        width, parts = max(block.antecedents.scores.shape[1] for block in blocks), []
        for block in blocks:
            indices, coarse = block.antecedents.indices, block.antecedents.scores
            row, rank = (coarse > floor).nonzero(as_tuple=True)
            fine = self.scorer(
                mentions,
                projected,
                later=block.start + row,
                earlier=indices[row, rank],
                shared_words=block.shared_words[row, rank],
            )
            scores = coarse.index_put((row, rank), fine, accumulate=True)
            parts.append(_pad(Antecedents(indices, scores), width))
        return Antecedents.join(parts)


def _pad(antecedents: Antecedents, width: int) -> Antecedents:
    padding = (0, width - antecedents.scores.shape[1])
    return Antecedents(
        functional.pad(antecedents.indices, padding),
        functional.pad(antecedents.scores, padding, value=-torch.inf),
    )
