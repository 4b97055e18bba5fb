"""From mentions to scored antecedents."""

from collections.abc import Iterator
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from spacy_coref.nn.batch import Antecedents, Mentions
from spacy_coref.nn.fine_scorer import FineScorer
from spacy_coref.nn.loss import antecedent_loss
from spacy_coref.nn.pair_features import compare_words
from spacy_coref.nn.pruning import Shortlist

# Mentions scored at once, so that memory grows with their number and not with its square.
_BLOCK = 64
# A pair with a lower coarse score is too unlikely for the fine score to save, and gets none.
_HOPELESS = -7.0


@dataclass(frozen=True)
class _Block:
    later: slice
    earlier: slice
    shortlist: Shortlist
    antecedents: Antecedents


class Linker(nn.Module):
    def __init__(self, *, pruner: nn.Module, scorer: FineScorer, coarse_loss: float) -> None:
        super().__init__()
        self.pruner = pruner
        self.scorer = scorer
        self.coarse_loss = coarse_loss

    def link(self, mentions: Mentions, *, n_linked: int = 0) -> Antecedents:
        """The first `n_linked` mentions are candidates only, and have no row in the result."""
        blocks = [block.antecedents for block in self._blocks(mentions, n_linked, _HOPELESS)]
        if not blocks:
            return Antecedents(mentions.spans.new_zeros(0, 1), mentions.scores.new_zeros(0, 1))
        width = max(block.scores.shape[1] for block in blocks)
        return Antecedents.join([_pad(block, width) for block in blocks])

    def learn(self, mentions: Mentions, labels: Tensor) -> Tensor:
        """labels: (n_mentions,), as `antecedent_loss` takes them"""
        loss = mentions.scores.new_zeros(())
        for block in self._blocks(mentions, 0, -torch.inf):
            later, antecedents = labels[block.later], block.antecedents
            loss = loss + antecedent_loss(antecedents.scores, later, labels[antecedents.indices])
            # The full score alone could not teach the pruner about antecedents that it drops.
            pruning = antecedent_loss(block.shortlist.scores, later, labels[None, block.earlier])
            loss = loss + self.coarse_loss * pruning
        return loss

    def _blocks(self, mentions: Mentions, n_linked: int, floor: float) -> Iterator[_Block]:
        projected = self.scorer.project(mentions.vectors)
        indices = torch.arange(len(mentions), device=mentions.spans.device)
        for start in range(n_linked, len(mentions), _BLOCK):
            first = int(torch.searchsorted(mentions.documents, mentions.documents[start]))
            rows, columns = slice(start, start + _BLOCK), slice(first, start + _BLOCK)
            later, earlier = mentions[rows], mentions[columns]
            allowed = indices[columns] < indices[rows, None]
            allowed &= earlier.documents == later.documents[:, None]
            shared_words = compare_words(later, earlier)
            shortlist = self.pruner(later, earlier, shared_words=shared_words, allowed=allowed)

            coarse = shortlist.scores.gather(1, shortlist.columns)
            row, rank = (coarse > floor).nonzero(as_tuple=True)
            column = shortlist.columns[row, rank]
            fine = self.scorer(
                mentions,
                projected,
                later=start + row,
                earlier=first + column,
                shared_words=shared_words[row, column],
            )
            scores = coarse.index_put((row, rank), fine, accumulate=True)
            yield _Block(rows, columns, shortlist, Antecedents(first + shortlist.columns, scores))


def _pad(antecedents: Antecedents, width: int) -> Antecedents:
    padding = (0, width - antecedents.scores.shape[1])
    return Antecedents(
        functional.pad(antecedents.indices, padding),
        functional.pad(antecedents.scores, padding, value=-torch.inf),
    )
