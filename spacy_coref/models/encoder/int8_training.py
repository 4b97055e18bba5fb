"""Training adapters with the frozen products in int8, which VNNI does twice as fast as bf16.

Both passes round each token's vector to a scale of its own (SwitchBack, Wortsman et al. 2023).
The adapters and their gradients stay in floats.
"""

import copy
from typing import Any

import torch
from torch import Tensor, nn
from torch._dynamo.exc import BackendCompilerFailed

from spacy_coref.runtime.quantising import rounded, smoothing

_LEVELS = 127


def int8_training_copy(transformer: Any, sample: Tensor) -> Any:
    """A copy that shares what trains, and is to be run in bf16.

    sample: (n_windows, n_pieces), wordpieces that show the activations' ranges
    """
    shared: dict[int, Any] = {id(weight): weight for weight in transformer.parameters()}
    for module, ranges in _input_ranges(transformer, sample).items():
        shared[id(module)] = _Linear(module, ranges)
    return copy.deepcopy(transformer, shared)


def can_compile() -> bool:
    try:
        _Product(torch.ones(16, 32), torch.ones(16), None)(torch.ones(8, 32))
    except BackendCompilerFailed:
        return False
    return True


@torch.no_grad()
def _input_ranges(transformer: Any, sample: Tensor) -> dict[nn.Module, Tensor]:
    """Measured without the adapters, so that a resumed run rounds as it did before."""
    shared: dict[int, Any] = {id(weight): weight for weight in transformer.parameters()}
    originals: dict[nn.Module, nn.Module] = {}
    ranges: dict[nn.Module, Tensor] = {}

    def note(probe: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        ranges[originals[probe]] = torch.stack(inputs[0].flatten(0, 1).aminmax(dim=0))

    for name, module in transformer.encoder.named_modules():
        base = getattr(module, "base_layer", module)
        if isinstance(base, nn.Linear) and "lora_" not in name and "base_layer" not in name:
            shared[id(module)] = probe = copy.deepcopy(base, dict(shared))
            originals[probe] = module
            probe.register_forward_pre_hook(note)
    copy.deepcopy(transformer, shared).eval()(input_ids=sample)
    return ranges


class _Linear(nn.Module):
    """Stands in for a frozen linear layer, with its adapter if it has one."""

    @torch.no_grad()
    def __init__(self, layer: Any, ranges: Tensor) -> None:
        super().__init__()
        n_outputs, n_inputs = layer.weight.shape
        # The layer that contracts has outlying tokens in its input, not outlying channels.
        self.forwards = _Product(layer.weight, layer.bias, None if n_inputs > n_outputs else ranges)
        self.adapter: tuple[Tensor, ...] = ()
        # No gradient passes through the layers below the first adapter.
        if hasattr(layer, "lora_A"):
            self.adapter = layer.lora_A["default"].weight, layer.lora_B["default"].weight
            self.backwards = _Product(layer.weight.T.contiguous(), torch.zeros(n_inputs), None)

    def forward(self, inputs: Tensor) -> Tensor:
        x = inputs.flatten(0, -2)
        y = _Adapted.apply(self, x, *self.adapter) if self.adapter else self.forwards(x)
        return y.unflatten(0, inputs.shape[:-1])


class _Adapted(torch.autograd.Function):
    """y = x Wᵀ + bias + x Aᵀ Bᵀ"""

    @staticmethod
    def forward(context: Any, layer: _Linear, x: Tensor, a: Tensor, b: Tensor) -> Tensor:
        y = layer.forwards(x)
        x, a, b = x.bfloat16(), a.bfloat16(), b.bfloat16()
        narrow = x @ a.T
        context.layer = layer
        context.save_for_backward(x, narrow, a, b)
        return y.addmm_(narrow, b.T)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        [d_y], (x, narrow, a, b) = gradients, context.saved_tensors
        d_narrow, d_x = d_y @ b, None
        if context.needs_input_grad[1]:
            d_x = context.layer.backwards(d_y).addmm_(d_narrow, a)
        return None, d_x, d_narrow.T @ x, d_y.T @ narrow


class _Product:
    """x ↦ x Wᵀ + bias"""

    def __init__(self, weight: Tensor, bias: Tensor, ranges: Tensor | None) -> None:
        centre, size = torch.zeros(weight.shape[1]), torch.ones(weight.shape[1])
        if ranges is not None:
            centre, size = smoothing(weight, ranges)
        whole, scale = rounded(weight * size, _LEVELS)
        self.weight = whole.T
        self.inputs = torch.stack([centre, 1 / size])
        self.outputs = torch.stack([scale[:, 0], whole.sum(1), bias + weight @ centre])

    def __call__(self, x: Tensor) -> Tensor:
        # Each mix of the gradient and autocast modes would be compiled apart.
        with torch.no_grad(), torch.autocast("cpu", enabled=False):
            whole, middles, steps = _round(x.detach().contiguous(), self.inputs)
            return _restore(torch._int_mm(whole, self.weight), middles, steps, self.outputs)


# Uncompiled, the many passes of these two over memory would take back half of what int8 saves.
@torch.compile(dynamic=True)
def _round(x: Tensor, channels: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Each row from its own lowest value to its highest, as GELU's are nearly all positive."""
    centre, gain = channels
    x = (x - centre) * gain
    low, high = x.amin(1, keepdim=True), x.amax(1, keepdim=True)
    middles, steps = (high + low) / 2, (high - low).clamp(min=1e-20) / (2 * _LEVELS)
    return ((x - middles) * (1 / steps)).round().to(torch.int8), middles, steps


@torch.compile(dynamic=True)
def _restore(sums: Tensor, middles: Tensor, steps: Tensor, channels: Tensor) -> Tensor:
    scale, weight_sums, bias = channels
    return ((sums * steps + middles * weight_sums) * scale + bias).bfloat16()
