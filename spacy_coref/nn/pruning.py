"""Which earlier mentions are worth the fine scorer's time."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from spacy_coref.nn.pair_features import N_DISTANCES, N_WORD_FEATURES, bucket
from spacy_coref.nn.stages import Mentions


@dataclass(frozen=True)
class Shortlist:
    columns: Tensor  # (n_later, n_antecedents), the best of the earlier mentions
    scores: Tensor  # (n_later, n_earlier), both mention terms and the pruner's own


class CoarseToFine(nn.Module):
    """s_c(i, j) = g_i^T W g_j / √d + u(g_i) · distance(i, j) + v(g_i) · shared_words(i, j)

    With both mention scores, it picks the candidates. The first term is that of Lee et al. (2018).
    """

    def __init__(self, width: int, *, n_antecedents: int) -> None:
        super().__init__()
        self.n_antecedents = n_antecedents
        self.bilinear = nn.Linear(width, width)
        # Each mention weighs distance and shared words its own way: a pronoun is not a name.
        self.distance_weights = nn.Linear(width, N_DISTANCES)
        self.word_weights = nn.Linear(width, N_WORD_FEATURES)
        nn.init.zeros_(self.distance_weights.weight)
        nn.init.zeros_(self.word_weights.weight)
        with torch.no_grad():
            self.distance_weights.bias.copy_(torch.linspace(0, -4, N_DISTANCES))
            self.word_weights.bias.fill_(0.3)

    def forward(
        self, later: Mentions, earlier: Mentions, *, shared_words: Tensor, allowed: Tensor
    ) -> Shortlist:
        """
        shared_words: (n_later, n_earlier, N_WORD_FEATURES)
        allowed: (n_later, n_earlier)
        """
        width = later.vectors.shape[1]
        scores = (self.bilinear(later.vectors) @ earlier.vectors.T).float() / width**0.5
        distances = bucket(later.positions[:, None] - earlier.positions)
        scores = scores + self.distance_weights(later.vectors).float().gather(1, distances)
        scores = scores + (shared_words * self.word_weights(later.vectors)[:, None]).sum(2)
        scores = scores + _mention_terms(later, earlier, allowed)
        return Shortlist(scores.topk(min(self.n_antecedents, len(earlier))).indices, scores)


class Nearest(nn.Module):
    """Lee et al. 2017: the candidates are the mentions just before, whatever they are."""

    def __init__(self, width: int, *, n_antecedents: int) -> None:
        super().__init__()
        self.n_antecedents = n_antecedents

    def forward(
        self, later: Mentions, earlier: Mentions, *, shared_words: Tensor, allowed: Tensor
    ) -> Shortlist:
        nearness = allowed * torch.arange(1, len(earlier) + 1, device=allowed.device)
        columns = nearness.topk(min(self.n_antecedents, len(earlier))).indices
        return Shortlist(columns, _mention_terms(later, earlier, allowed))


def _mention_terms(later: Mentions, earlier: Mentions, allowed: Tensor) -> Tensor:
    scores = functional.logsigmoid(later.scores)[:, None] + functional.logsigmoid(earlier.scores)
    return scores.masked_fill(~allowed, -torch.inf)
