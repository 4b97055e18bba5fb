"""From float layers to 8-bit ones.

A few channels of RoBERTa's activations are twenty times the size of the rest, and one scale for all
would leave the rest a handful of levels. So each channel is centred, and most of its size moves
into the weights (SmoothQuant, Xiao et al. 2023). No scale depends on the rest of the batch.
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor, nn

# Room for activations beyond those of the sample.
_HEADROOM = 1.25
# How far the channels' sizes move into the weights, from 0 to 1.
_MOVED = 0.7


@torch.no_grad()
def quantise(layers: Iterable[Any], sample: Tensor, *, levels: int) -> dict[str, Tensor]:
    """Tensors named as in `3.expand.weight`, with whole weights from -levels to levels.

    sample: (n_windows, n_pieces, width), embedded text that shows the activations' ranges
    """
    tensors: dict[str, Tensor] = {}
    hidden = sample
    for number, layer in enumerate(layers):
        heads, mixer = layer.attention.self, layer.attention.output
        attended = heads(hidden)[0]
        mixed = mixer(attended, hidden)
        parts = {
            "attend": _smoothed([heads.query, heads.key, heads.value], hidden, levels),
            "mix": _smoothed([mixer.dense], attended, levels),
            "expand": _smoothed([layer.intermediate.dense], mixed, levels),
            # Its input has outlying tokens, not channels, so the graph scales each token.
            "contract": _linear(layer.output.dense.weight, layer.output.dense.bias, levels),
            "first_norm": mixer.LayerNorm.state_dict(),
            "second_norm": layer.output.LayerNorm.state_dict(),
        }
        for part, own in parts.items():
            tensors |= {f"{number}.{part}.{name}": tensor for name, tensor in own.items()}
        hidden = layer.output(layer.intermediate(mixed), mixed)
    return tensors


def _smoothed(linears: list[nn.Linear], inputs: Tensor, levels: int) -> dict[str, Tensor]:
    """The layers as one, for inputs of `(x - centre) / size`, which lie between -1 and 1."""
    weight = torch.cat([linear.weight for linear in linears])
    bias = torch.cat([linear.bias for linear in linears])
    centre, size = smoothing(weight, torch.stack(inputs.flatten(0, 1).aminmax(dim=0)))
    bias += weight @ centre
    return _linear(weight.mul_(size), bias, levels) | {"centre": centre, "size": size}


def smoothing(weight: Tensor, ranges: Tensor) -> tuple[Tensor, Tensor]:
    """Each input channel's centre and size.

    ranges: (2, n_inputs), the lowest and the highest value of each
    """
    low, high = ranges
    # Only half way to the middle: a channel that is large for most tokens is near 0 for a few.
    centre = (low + high) / 4
    reach = torch.maximum(high - centre, centre - low).clamp(min=1e-3)
    size = reach**_MOVED / weight.abs().amax(0).clamp(min=1e-5) ** (1 - _MOVED)
    return centre, size * (_HEADROOM * (reach / size).max())


def _linear(weight: Tensor, bias: Tensor, levels: int) -> dict[str, Tensor]:
    whole, scale = rounded(weight, levels)
    return {"weight": whole, "scale": scale, "bias": bias}


def rounded(weight: Tensor, levels: int) -> tuple[Tensor, Tensor]:
    """Whole numbers from -levels to levels, and each row's scale, as a column."""
    scale = weight.abs().amax(1, keepdim=True).clamp(min=1e-8) / levels
    return (weight / scale).round_().to(torch.int8), scale
