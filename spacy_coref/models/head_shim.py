"""How Thinc holds, updates and serialises the torch module of a head."""

from collections.abc import Callable
from typing import Any

import safetensors.torch
import torch
from thinc.api import Optimizer, PyTorchShim, get_torch_default_device
from torch import nn

from spacy_coref.models import updates
from spacy_coref.models.schemes import Schemes

# The prefix of tensors that the first release did not store. At zero, they give no types.
TYPE_WEIGHTS = "types."


class HeadShim(PyTorchShim):
    """Holds a head that is built once the encoder's width is known."""

    def __init__(self, make: Callable[[int], nn.Module], *, max_schemes: int) -> None:
        super().__init__(None)
        self.make = make
        self.max_schemes = max_schemes
        self.token_width: int | None = None
        self.precision = "auto"

    @property
    def ranker(self) -> Any:
        """The torch module. Its `finder` proposes mentions."""
        return self._model

    def build(self, token_width: int) -> None:
        self._model = self.make(token_width).to(get_torch_default_device())
        self.token_width = token_width

    def part_to_read(self, holds: Callable[[str], bool], schemes: Schemes) -> str:
        """The prefix of the stored tensors that this head takes. `holds` tests for a prefix."""
        return ""

    def finish_update(self, optimizer: Optimizer) -> None:
        updates.step(self._model, optimizer, key=self.id)

    def to_bytes(self) -> bytes:
        if self.token_width is None:
            return b""
        state = self._model.state_dict() | {"token_width": torch.tensor(self.token_width)}
        return safetensors.torch.save(state)

    def from_bytes(self, bytes_data: bytes) -> "HeadShim":
        if bytes_data:
            state = safetensors.torch.load(bytes_data)
            self.build(int(state.pop("token_width")))
            untyped = {
                k: v for k, v in self._model.state_dict().items() if k.startswith(TYPE_WEIGHTS)
            }
            self._model.load_state_dict(untyped | state)
        return self
