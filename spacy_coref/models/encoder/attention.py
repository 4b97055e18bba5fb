"""Attention for bf16 on a CPU, where it is about twice as fast as torch's fused kernel.

transformers' plain attention widens the scores to fp32, and makes several tables of them so large
that the system takes their pages back after each layer.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AttentionInterface, AttentionMaskInterface
from transformers.masking_utils import eager_mask

_NAME = "spacy_coref_blocks"
# Those whose attention is known to be nothing but a scaled product and a mask.
_MODEL_TYPES = ("bert", "camembert", "distilbert", "electra", "roberta", "xlm-roberta")
_MAX_SCORES = 2**21


def use_block_attention(transformer: Any) -> None:
    if transformer.config.model_type in _MODEL_TYPES:
        transformer.set_attn_implementation(_NAME)


def _attend(
    module: nn.Module,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    mask: Tensor | None,
    scaling: float,
    dropout: float = 0.0,
    **_: object,
) -> tuple[Tensor, None]:
    """
    query, key, value: (n_windows, n_heads, n_pieces, width)
    mask: (n_windows, 1, n_pieces, n_pieces), added to the scores and the same in every row
    returns: (n_windows, n_pieces, n_heads, width)
    """
    n_windows, n_heads, n_pieces, _width = query.shape
    step = max(1, _MAX_SCORES // (n_heads * n_pieces**2))
    masks = [None] * n_windows if mask is None else mask[:, :, :1].to(query.dtype).split(step)
    blocks = []
    for q, k, v, m in zip(
        *(x.split(step) for x in (query * scaling, key, value)), masks, strict=False
    ):
        scores = q @ k.transpose(2, 3)
        weights = (scores if m is None else scores.add_(m)).softmax(-1)
        blocks.append((functional.dropout(weights, dropout, module.training) @ v).transpose(1, 2))
    return torch.cat(blocks), None


AttentionInterface.register(_NAME, _attend)
AttentionMaskInterface.register(_NAME, eager_mask)
