"""The weights of a BERT-like encoder, under one set of names."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

# Encoders whose layers are known to be BERT's: attention, norm, feed-forward, norm.
_MODEL_TYPES = ("bert", "camembert", "roberta", "xlm-roberta")


@dataclass(frozen=True)
class Affine:
    weight: Tensor  # (out, in) of a linear layer, or (width,) of a norm
    bias: Tensor


@dataclass(frozen=True)
class Layer:
    attend: Affine  # queries, already scaled, then keys and values
    mix: Affine
    first_norm: Affine
    expand: Affine
    contract: Affine
    second_norm: Affine


def is_supported(config: Any) -> bool:
    return (
        config.model_type in _MODEL_TYPES and config.hidden_act == "gelu" and not config.is_decoder
    )


def read_layers(transformer: Any) -> Iterator[Layer]:
    """One at a time, so that merging the adapters never doubles the memory."""
    config = transformer.config
    scale = (config.hidden_size / config.num_attention_heads) ** -0.5
    for layer in transformer.encoder.layer:
        attention = layer.attention
        query, key, value = map(
            _affine, (attention.self.query, attention.self.key, attention.self.value)
        )
        yield Layer(
            attend=Affine(
                torch.cat([query.weight * scale, key.weight, value.weight]),
                torch.cat([query.bias * scale, key.bias, value.bias]),
            ),
            mix=_affine(attention.output.dense),
            first_norm=_affine(attention.output.LayerNorm),
            expand=_affine(layer.intermediate.dense),
            contract=_affine(layer.output.dense),
            second_norm=_affine(layer.output.LayerNorm),
        )


def _affine(module: Any) -> Affine:
    weight = module.weight
    if hasattr(module, "lora_A"):
        weight = weight + module.get_delta_weight("default")
    return Affine(weight.detach(), module.bias.detach())
