"""What a compiled encoder needs around it, kept in the cache beside it.

With this, a new process predicts without transformers' model classes, peft or the fp32 layers,
which take longer to import and read than all the rest of the component.
"""

import hashlib
import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.torch
import tokenizers
import torch
import transformers
from safetensors import SafetensorError, safe_open
from torch import Tensor
from torch.nn import functional

from spacy_coref.runtime import cache

# Part of the cache's key. Raise it when what is stored changes.
_VERSION = 1
_SUFFIX = ".start"
_WEIGHTS, _WORDS = "model.safetensors", "word_embeddings.weight"


@dataclass(frozen=True)
class Facts:
    weights_key: str  # as `Engine` takes it
    max_pieces: int
    pad_token_id: int
    norm_epsilon: float


@dataclass(frozen=True)
class WarmStart:
    """It stands in for the transformer's embeddings, and for its tokenizer."""

    facts: Facts
    backend_tokenizer: tokenizers.Tokenizer
    words: Tensor  # (n_ids, width), mapped from the base encoder's file
    positions: Tensor  # (max_pieces, width)
    rows: Tensor  # (3, width): the token type, and the norm's weight and bias

    def embed(self, ids: Tensor) -> Tensor:
        """Summed in transformers' order, so that no bit differs. Padding is masked later."""
        kind, weight, bias = self.rows
        total = self.words[ids] + kind + self.positions[: ids.shape[1]]
        return functional.layer_norm(total, kind.shape, weight, bias, self.facts.norm_epsilon)


def start_key(*identity: object) -> str:
    # transformers builds the tokenizer that is stored, and its releases differ in how.
    versions = _VERSION, tokenizers.__version__, transformers.__version__
    return hashlib.sha256(repr((versions, identity)).encode()).hexdigest()


def save_start(key: str, facts: Facts, transformer: Any, tokenizer: Any) -> None:
    embeddings = transformer.embeddings
    # RoBERTa's kind starts counting positions after its padding's id.
    first = getattr(embeddings, "padding_idx", -1) + 1
    norm, kinds = embeddings.LayerNorm, embeddings.token_type_embeddings.weight
    tensors = {
        "positions": embeddings.position_embeddings.weight[first:].detach(),
        "rows": torch.stack([kinds[0], norm.weight, norm.bias]).detach(),
        "tokenizer": _as_tensor(tokenizer.backend_tokenizer.to_str()),
        "facts": _as_tensor(json.dumps(asdict(facts))),
    }
    cache.write(key + _SUFFIX, safetensors.torch.save(tensors))


def read_start(key: str, folder: Path) -> WarmStart | None:
    """None if it is not in the cache, or if the base encoder in `folder` is not whole."""
    if (content := cache.read(key + _SUFFIX)) is None:
        return None
    try:
        with safe_open(folder / _WEIGHTS, "pt") as file:
            [words] = [file.get_tensor(name) for name in list(file.keys()) if name.endswith(_WORDS)]
    except (OSError, SafetensorError, ValueError):
        return None
    stored = safetensors.torch.load(content)
    facts, tokenizer = (stored[name].numpy().tobytes() for name in ("facts", "tokenizer"))
    backend = tokenizers.Tokenizer.from_buffer(tokenizer)
    return WarmStart(
        Facts(**json.loads(facts)), backend, words, stored["positions"], stored["rows"]
    )


def _as_tensor(text: str) -> Tensor:
    return torch.from_numpy(np.frombuffer(text.encode(), np.uint8).copy())
