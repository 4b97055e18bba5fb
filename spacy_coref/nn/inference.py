"""How often pairs are scored: once, or again with what the last round found."""

from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn import functional

from spacy_coref.nn.stages import Antecedents

# From a vector for each mention to the antecedents of the last ones, which are to be linked.
Scoring = Callable[[Tensor], Antecedents]


class FirstOrder(nn.Module):
    """Lee et al. 2017: each pair is judged alone."""

    def __init__(self, width: int) -> None:
        super().__init__()

    def forward(self, vectors: Tensor, score: Scoring) -> Antecedents:
        return score(vectors)


class HigherOrder(nn.Module):
    """Lee et al. 2018: a gate moves each vector towards that of its expected antecedent.

    a_i = Σ_j P(j | i) g_j        f_i = σ(W [g_i; a_i])        g_i ← (1 − f_i) ∘ g_i + f_i ∘ a_i
    """

    def __init__(self, width: int, *, n_rounds: int) -> None:
        super().__init__()
        self.n_rounds = n_rounds
        self.gate = nn.Linear(2 * width, width)
        # Nearly shut at first, while the antecedents are still guesses.
        nn.init.constant_(self.gate.bias, -2.0)

    def forward(self, vectors: Tensor, score: Scoring) -> Antecedents:
        """vectors: (n_mentions, width)"""
        antecedents = score(vectors)
        for _ in range(self.n_rounds):
            linked, own = vectors.split([len(vectors) - len(antecedents), len(antecedents)])
            expected = expected_antecedents(vectors, antecedents)
            gate = self.gate(torch.cat([own, expected], dim=1)).float().sigmoid()
            vectors = torch.cat([linked, own.lerp(expected, gate)])
            antecedents = score(vectors)
        return antecedents


def expected_antecedents(vectors: Tensor, antecedents: Antecedents) -> Tensor:
    """The mean of each mention's candidates, by probability. For the dummy, it stands itself.

    vectors: (n_mentions, width), of which the last have a row in `antecedents`
    returns: (len(antecedents), width)
    """
    own = torch.arange(len(vectors) - len(antecedents), len(vectors), device=vectors.device)
    indices = torch.cat([own[:, None], antecedents.indices], dim=1)
    weights = functional.pad(antecedents.scores, (1, 0)).softmax(1)
    return functional.embedding_bag(indices, vectors, per_sample_weights=weights, mode="sum")
