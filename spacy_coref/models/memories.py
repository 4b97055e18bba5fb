"""What a model remembers of earlier text, as tensors that can be stored."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from spacy_coref.models.contract import CorefModel, Memory
from spacy_coref.models.head_shim import HeadShim
from spacy_coref.nn.stages import Mentions


@dataclass(frozen=True)
class OutOfReach:
    """A memory of nothing but its size: questions reach earlier segments only by their overlap."""

    n_mentions: int

    def __len__(self) -> int:
        return self.n_mentions

    def keep(self, rows: Sequence[int]) -> "OutOfReach":
        return OutOfReach(len(rows))


def memory_to_tensors(memory: Memory | None) -> dict[str, Tensor]:
    if isinstance(memory, Mentions):
        return {name: tensor.cpu().contiguous() for name, tensor in vars(memory).items()}
    return {} if memory is None else {"n_mentions": torch.tensor(len(memory))}


def memory_from_tensors(tensors: Mapping[str, Tensor], model: CorefModel) -> Memory | None:
    if "n_mentions" in tensors:
        return OutOfReach(int(tensors["n_mentions"]))
    device = _heads(model)[0].device
    return Mentions(**{name: own.to(device) for name, own in tensors.items()}) if tensors else None


def fingerprint(model: CorefModel) -> str:
    """A memory's vectors mean nothing to other weights. No training leaves the head as it was."""
    digest = hashlib.sha256()
    for head in _heads(model):
        for _, tensor in sorted(head.ranker.state_dict().items()):
            digest.update(tensor.float().cpu().numpy().tobytes())
    return digest.hexdigest()


def _heads(model: CorefModel) -> list[HeadShim]:
    return [shim for layer in model.walk() for shim in layer.shims if isinstance(shim, HeadShim)]
