"""A file of weights, checked as it is read."""

from collections.abc import Mapping
from pathlib import Path

import safetensors.torch
import torch
from safetensors import SafetensorError
from torch import Tensor

from spacy_coref.document import CorefError
from spacy_coref.storage.catalogue import REMEDY
from spacy_coref.storage.permissions import refuse_unreadable

_SCALE = ".scale"


def write_tensors(tensors: Mapping[str, Tensor], path: Path, dtype: torch.dtype) -> None:
    """In int8, each matrix has a scale for each row beside it, and vectors stay as they are."""
    plain = {}
    for name, tensor in tensors.items():
        tensor = tensor.detach().cpu()
        if dtype == torch.int8 and tensor.ndim == 2:
            plain[name + _SCALE] = scale = tensor.abs().amax(1, keepdim=True).clamp(min=1e-8) / 127
            plain[name] = (tensor / scale).round().to(dtype)
        else:
            plain[name] = tensor if dtype == torch.int8 else tensor.to(dtype)
    path.write_bytes(safetensors.torch.save(plain))


def holds_tensors(path: Path, prefix: str) -> bool:
    return any(name.startswith(prefix) for name in _load(path))


def read_tensors(path: Path, *, into: Mapping[str, Tensor], prefix: str = "") -> None:
    """Names that do not start with `prefix` are left out, on both sides."""
    stored, into = (
        {name: tensor for name, tensor in tensors.items() if name.startswith(prefix)}
        for tensors in (_load(path), into)
    )
    for name in [name for name, tensor in stored.items() if tensor.dtype == torch.int8]:
        stored[name] = stored[name] * stored.pop(name + _SCALE, torch.tensor(torch.nan))
    for name in sorted(stored.keys() | into.keys()):
        if name not in stored or name not in into or stored[name].shape != into[name].shape:
            raise CorefError(
                f"{path} does not fit the model: the tensor {name} is missing, extra or of "
                f"another size. {REMEDY} If the config gives its own `model`, give it the layers "
                "and sizes that `pretrained` has, or set `pretrained` to null to start untrained."
            )
        if not stored[name].isfinite().all():
            raise CorefError(f"{path} is damaged: {name} is not all numbers. {REMEDY}")
    with torch.no_grad():
        for name, tensor in into.items():
            tensor.copy_(stored[name])


def _load(path: Path) -> dict[str, Tensor]:
    try:
        # Not mapped, as Windows cannot replace a file that is.
        return safetensors.torch.load_file(path, backend="pread")
    except (OSError, SafetensorError) as error:
        refuse_unreadable(path)
        raise CorefError(f"{path} is missing or damaged. {REMEDY} ({error})") from error
