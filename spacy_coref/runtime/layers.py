"""The layers of a BERT-like encoder, as they are quantised."""

from collections.abc import Iterator
from typing import Any

import torch
from torch import nn

# Encoders whose layers are known to be BERT's: attention, norm, feed-forward, norm.
_MODEL_TYPES = ("bert", "camembert", "roberta", "xlm-roberta")


def is_supported(config: Any) -> bool:
    return (
        config.model_type in _MODEL_TYPES and config.hidden_act == "gelu" and not config.is_decoder
    )


def read_layers(transformer: Any) -> Iterator[Any]:
    """Copies of its layers, with the adapters merged in and attention's scale in the queries.

    They come one at a time, so that merging never doubles the memory.
    """
    for original in transformer.encoder.layer:
        with torch.device("meta"):
            layer = type(original)(transformer.config).eval()
        attention = layer.attention.self
        for name, module in layer.named_modules():
            if isinstance(module, nn.Linear | nn.LayerNorm):
                source = original.get_submodule(name)
                weight, bias = source.weight, source.bias
                if hasattr(source, "lora_A"):
                    weight = weight + source.get_delta_weight("default")
                if module is attention.query:
                    weight, bias = weight * attention.scaling, bias * attention.scaling
                module.weight, module.bias = (nn.Parameter(x, False) for x in (weight, bias))
        attention.scaling = 1.0
        yield layer
