"""What kind of thing each mention refers to."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from spacy_coref.document import ENTITY_TYPES
from spacy_coref.nn.stages import Mentions

UNTYPED = -1
# Beside the losses on mentions and links, which matter more.
_LOSS_WEIGHT = 0.3


class TypeScorer(nn.Module):
    """P(type | i) = softmax(W g_i + b)

    It starts at zero, so a model that has seen no types favours none. As a loss, it also teaches
    the mention's vector what can corefer with it.
    """

    def __init__(self, *, mention_width: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.zeros(len(ENTITY_TYPES), mention_width))
        self.bias = nn.Parameter(torch.zeros(len(ENTITY_TYPES)))

    def forward(self, mentions: Mentions) -> Tensor:
        """returns: (n_mentions, n_types), logits"""
        return functional.linear(mentions.vectors, self.weight, self.bias).float()

    def learn(self, mentions: Mentions, types: Tensor) -> Tensor:
        """types: (n_mentions,), places in ENTITY_TYPES, or UNTYPED"""
        loss = functional.cross_entropy(
            self(mentions), types, ignore_index=UNTYPED, reduction="sum"
        )
        return _LOSS_WEIGHT * loss
