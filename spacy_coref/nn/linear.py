"""A linear layer that uses the full width of an AMD processor's vectors."""

import torch
from torch import Tensor, nn
from torch.nn import functional

_CAPABILITIES = torch.cpu.get_capabilities()
# Torch multiplies floats with MKL, which there runs at half of oneDNN's rate. Only AMD has SSE4a.
_PREFERS_ONEDNN = bool(
    _CAPABILITIES.get("sse4a")
    and _CAPABILITIES.get("avx512_f")
    and torch.backends.mkldnn.is_available()
)
# oneDNN compiles and keeps a kernel for each shape, so rows are padded to a multiple of this.
_ROWS = 128


class Linear(nn.Linear):
    def forward(self, inputs: Tensor) -> Tensor:
        """inputs: (n_rows, n_inputs)"""
        in_fp32 = inputs.dtype == torch.float32 and not torch.is_autocast_enabled("cpu")
        predicts = inputs.is_cpu and in_fp32 and not torch.is_grad_enabled()
        if not (_PREFERS_ONEDNN and predicts and len(inputs) >= _ROWS):
            return super().forward(inputs)
        padded = functional.pad(inputs, (0, 0, 0, -len(inputs) % _ROWS))
        return super().forward(padded.to_mkldnn()).to_dense()[: len(inputs)]
