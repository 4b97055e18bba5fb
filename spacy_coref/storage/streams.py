"""A saved stream: one safetensors file, with the model's memory and the decoder's state as JSON."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

import safetensors.torch
import torch
from safetensors import SafetensorError
from torch import Tensor

from spacy_coref.document import CorefError

FORMAT_VERSION = 1
_STATE = "stream_state"


def pack_stream(state: Mapping[str, Any], memory: Mapping[str, Tensor]) -> bytes:
    text = json.dumps({"version": FORMAT_VERSION, "state": state, "sum": _sum(state, memory)})
    stored = torch.frombuffer(bytearray(text.encode()), dtype=torch.uint8)
    return safetensors.torch.save({**memory, _STATE: stored})


def unpack_stream(data: bytes, source: str) -> tuple[dict[str, Any], dict[str, Tensor]]:
    damaged = CorefError(f"{source} is no saved stream, or is damaged. Save the stream again.")
    try:
        memory = safetensors.torch.load(data)
        stored = json.loads(memory.pop(_STATE).numpy().tobytes())
        is_later = stored["version"] > FORMAT_VERSION
        is_whole = is_later or stored["sum"] == _sum(stored["state"], memory)
    except (SafetensorError, KeyError, TypeError, ValueError):
        raise damaged from None
    if is_later:
        raise CorefError(
            f"{source} is stored in format {stored['version']}, and this release reads up to "
            f"{FORMAT_VERSION}. Upgrade spacy-neural-coref."
        )
    if not is_whole:
        raise damaged
    return stored["state"], memory


def _sum(state: Mapping[str, Any], memory: Mapping[str, Tensor]) -> str:
    digest = hashlib.sha256(json.dumps(state).encode())
    for name in sorted(memory):
        digest.update(memory[name].flatten().view(torch.uint8).numpy().tobytes())
    return digest.hexdigest()
