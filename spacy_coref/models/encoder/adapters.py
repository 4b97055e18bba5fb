"""Which of a transformer's weights train, and the copies of it that do the running."""

import copy
import re
from typing import Any

import torch
from torch import nn

from spacy_coref.document import CorefError


def prepare_for_training(transformer: Any, *, adapter_rank: int, frozen_share: float) -> None:
    """Freeze the lowest layers. The rest get adapters or, at rank 0, train in full."""
    n_frozen = count_frozen(transformer, frozen_share)
    if adapter_rank == 0:
        for name, parameter in transformer.named_parameters():
            parameter.requires_grad = n_frozen == 0 or _layer(name) >= n_frozen
        if frozen_share < 1 and not any(
            weight.requires_grad for weight in transformer.parameters()
        ):
            raise CorefError("This encoder's layers cannot be frozen apart. Set frozen_share = 0.")
        return
    targets = [
        name
        for name, module in transformer.named_modules()
        if isinstance(module, nn.Linear) and _layer(name) >= n_frozen
    ]
    if not targets:
        raise CorefError(
            f"frozen_share = {frozen_share} leaves this encoder no linear layer to adapt. "
            "Lower it, or set adapter_rank = 0."
        )
    from peft import LoraConfig, inject_adapter_in_model

    config = LoraConfig(r=adapter_rank, lora_alpha=adapter_rank, target_modules=targets)
    inject_adapter_in_model(config, transformer)
    for module in _adapted(transformer):
        # Autocast picks the type. A cast to the adapter's own would only be undone.
        module.cast_input_dtype_enabled = False


def count_frozen(transformer: Any, frozen_share: float) -> int:
    return round(frozen_share * transformer.config.num_hidden_layers)


def training_copy(transformer: nn.Module, dtype: torch.dtype) -> Any:
    """A copy that shares what trains, and holds the frozen linear layers ready in `dtype`."""
    shared: dict[int, Any] = {id(weight): weight for weight in transformer.parameters()}
    for module in transformer.modules():
        if isinstance(module, nn.Linear) and not module.weight.requires_grad:
            shared[id(module)] = _linear(module.weight, module.bias, dtype)
    return copy.deepcopy(transformer, shared)


def merged_copy(transformer: nn.Module, dtype: torch.dtype) -> Any:
    """A plain transformer with the adapters added in and the linear layers in `dtype`.

    Whatever needs no change is shared. peft's own merge would alter the original.
    """
    shared: dict[int, Any] = {id(weight): weight for weight in transformer.parameters()}
    with torch.no_grad():
        for module in _adapted(transformer):
            weight = module.base_layer.weight + module.get_delta_weight("default")
            shared[id(module)] = _linear(weight, module.base_layer.bias, dtype)
            shared[id(module.base_layer)] = None
        for module in transformer.modules():
            if isinstance(module, nn.Linear) and id(module) not in shared:
                shared[id(module)] = _linear(module.weight, module.bias, dtype)
    merged = copy.deepcopy(transformer, shared)
    vars(merged).pop("peft_config", None)
    return merged.eval()


def has_any(transformer: nn.Module) -> bool:
    return bool(_adapted(transformer))


def _adapted(transformer: nn.Module) -> list[Any]:
    return [module for module in transformer.modules() if hasattr(module, "lora_A")]


def _linear(weight: torch.Tensor, bias: torch.Tensor | None, dtype: torch.dtype) -> nn.Linear:
    layer = nn.Linear(weight.shape[1], weight.shape[0], bias=bias is not None, device="meta")
    layer.weight = nn.Parameter(weight.detach().to(dtype), requires_grad=False)
    if bias is not None:
        layer.bias = nn.Parameter(bias.detach().to(dtype), requires_grad=False)
    return layer


def _layer(name: str) -> int:
    """The layer's number in a name such as `encoder.layer.3.output`, or -1."""
    match = re.search(r"\.(\d+)\.", name)
    return int(match[1]) if match else -1
