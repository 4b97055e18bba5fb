"""From float layers to 8-bit ones.

A few channels of RoBERTa's activations are twenty times the size of the rest, and one scale for all
would leave the rest a handful of levels. So each channel is centred, and most of its size moves
into the weights (SmoothQuant, Xiao et al. 2023). No scale depends on the rest of the batch.
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from spacy_coref.runtime.layers import Affine, Layer

# Room for activations beyond those of the sample.
_HEADROOM = 1.25
# How far the channels' sizes move into the weights, from 0 to 1.
_MOVED = 0.7


@torch.no_grad()
def quantise(
    layers: Iterable[Layer], sample: Tensor, config: Any, *, levels: int
) -> dict[str, Tensor]:
    """Tensors named as in `3.expand.weight`, with whole weights from -levels to levels.

    sample: (n_windows, n_pieces, width), embedded text that shows the activations' ranges
    """
    tensors: dict[str, Tensor] = {}
    hidden = sample
    for number, layer in enumerate(layers):
        heads = _linear(hidden, layer.attend).unflatten(2, (3, config.num_attention_heads, -1))
        query, key, value = heads.permute(2, 0, 3, 1, 4)
        attended = functional.scaled_dot_product_attention(query, key, value, scale=1.0)
        attended = attended.transpose(1, 2).flatten(2)
        mixed = _norm(hidden + _linear(attended, layer.mix), layer.first_norm, config)
        parts = {
            "attend": _smoothed(layer.attend, hidden, levels),
            "mix": _smoothed(layer.mix, attended, levels),
            "expand": _smoothed(layer.expand, mixed, levels),
            # Its input has outlying tokens, not channels, so the graph scales each token.
            "contract": _rounded(layer.contract, levels),
            "first_norm": vars(layer.first_norm),
            "second_norm": vars(layer.second_norm),
        }
        for part, own in parts.items():
            tensors |= {f"{number}.{part}.{name}": tensor for name, tensor in own.items()}
        expanded = functional.gelu(_linear(mixed, layer.expand))
        hidden = _norm(mixed + _linear(expanded, layer.contract), layer.second_norm, config)
    return tensors


def _smoothed(linear: Affine, inputs: Tensor, levels: int) -> dict[str, Tensor]:
    """The layer for inputs of `(x - centre) / size`, which lie between -1 and 1."""
    low, high = inputs.flatten(0, 1).aminmax(dim=0)
    # Only half way to the middle: a channel that is large for most tokens is near 0 for a few.
    centre = (low + high) / 4
    reach = torch.maximum(high - centre, centre - low).clamp(min=1e-3)
    size = reach**_MOVED / linear.weight.abs().amax(0).clamp(min=1e-5) ** (1 - _MOVED)
    size *= _HEADROOM * (reach / size).max()
    moved = Affine(linear.weight * size, linear.bias + linear.weight @ centre)
    return _rounded(moved, levels) | {"centre": centre, "size": size}


def _rounded(linear: Affine, levels: int) -> dict[str, Tensor]:
    scale = linear.weight.abs().amax(1, keepdim=True).clamp(min=1e-8) / levels
    weight = (linear.weight / scale).round().to(torch.int8)
    return {"weight": weight, "scale": scale, "bias": linear.bias}


def _linear(inputs: Tensor, linear: Affine) -> Tensor:
    return functional.linear(inputs, linear.weight, linear.bias)


def _norm(inputs: Tensor, norm: Affine, config: Any) -> Tensor:
    shape = norm.weight.shape
    return functional.layer_norm(inputs, shape, norm.weight, norm.bias, config.layer_norm_eps)
