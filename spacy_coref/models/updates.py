"""Stepping a torch module with a Thinc optimiser."""

from typing import cast

import torch
from thinc.api import Optimizer, torch2xp
from thinc.types import FloatsXd
from torch import nn


def step(module: nn.Module, optimizer: Optimizer, *, key: int, scale: float = 1.0) -> None:
    """Apply the gradients in place, at `scale` times the learning rate.

    Thinc clips each tensor alone, which bends the gradient, so the module is clipped as one.
    """
    weights = {name: w for name, w in module.named_parameters() if w.grad is not None}
    if optimizer.grad_clip:
        nn.utils.clip_grad_norm_(weights.values(), optimizer.grad_clip)
    for name, weight in weights.items():
        assert weight.grad is not None
        values, gradient = (cast(FloatsXd, torch2xp(x)) for x in (weight.data, weight.grad))
        updated, _ = optimizer((key, name), values, gradient, lr_scale=scale)
        weight.data.copy_(torch.as_tensor(updated))
        weight.grad = None


def trainable(module: nn.Module) -> dict[str, nn.Parameter]:
    return {name: weight for name, weight in module.named_parameters() if weight.requires_grad}
