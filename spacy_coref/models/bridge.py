"""From Thinc's arrays to a head's tensors, and the gradient back."""

from typing import cast

import torch
from thinc.api import Ops, torch2xp, xp2torch
from thinc.types import Floats2d
from torch import Tensor

from spacy_coref.models.packing import Pack


class Bridge:
    """The encoder's arrays as one tensor, and the gradient of `loss` on its way back."""

    def __init__(self, arrays: list[Floats2d], device: torch.device, is_train: bool) -> None:
        self.sizes = [len(array) for array in arrays]
        self.vectors = torch.cat([xp2torch(array, device=device) for array in arrays if len(array)])
        self.vectors.requires_grad_(is_train)
        self.loss: Tensor | None = None

    def words(self, pack: Pack) -> Tensor:
        return self.vectors.index_select(0, torch.as_tensor(pack.places, device=pack.device))

    def backprop(self, weight: float, ops: Ops) -> list[Floats2d]:
        if self.loss is not None and self.loss.requires_grad:
            (weight * self.loss).backward()
        gradient = (
            torch.zeros_like(self.vectors) if self.vectors.grad is None else self.vectors.grad
        )
        return [cast(Floats2d, torch2xp(part, ops=ops)) for part in gradient.split(self.sizes)]
