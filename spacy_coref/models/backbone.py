"""The transformer inside the encoder: its weights, and running it on wordpieces."""

import hashlib
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from spacy_transformers.data_classes import HFObjects
from spacy_transformers.layers.hf_shim import HFShim
from thinc.api import Optimizer, get_torch_default_device
from torch import Tensor

from spacy_coref.models import adapters, hub, updates
from spacy_coref.models.attention import use_block_attention
from spacy_coref.models.precision import choose_dtype, running_in

# Shared by all backbones, as a lock in each would keep a pipeline from being pickled.
_COPYING = threading.Lock()
# Lengths are rounded up to this, as the CPU kernels are compiled anew for each shape.
_LENGTH_STEP = 8


class Backbone(HFShim):
    """spacy-transformers' holder of a model, with adapters and a choice of precision.

    The fp32 weights are the ones that are saved. Copies made from them do the running.
    """

    def __init__(
        self, *, adapter_rank: int, frozen_share: float, learn_rate_scale: float, dropout: bool
    ) -> None:
        super().__init__(HFObjects(None, None, None), grad_scaler_config={})
        self.adapter_rank = adapter_rank
        self.frozen_share = frozen_share
        self.learn_rate_scale = learn_rate_scale
        self.dropout = dropout
        self._copies: dict[tuple[bool, torch.dtype], Any] = {}
        self._prepared = False

    @property
    def loaded(self) -> bool:
        return self._model is not None

    def load(self, name: str, revision: str | None = None) -> None:
        tokenizer, transformer = hub.load_encoder(name, revision)
        self._model = transformer.to(get_torch_default_device())
        self._hfmodel = HFObjects(tokenizer, transformer, None)
        self._reset()

    def fingerprint(self) -> str:
        """Tells encoders of one shape apart, by embeddings that adapters leave alone."""
        embeddings = self._model.get_input_embeddings().weight[:1000]
        return hashlib.sha256(embeddings.detach().cpu().numpy().tobytes()).hexdigest()

    def save(self, folder: Path) -> None:
        merged = adapters.merged_copy(self._model, torch.float32)
        hub.save_encoder(self._hfmodel.tokenizer, merged, folder)

    def trainable(self) -> dict[str, torch.nn.Parameter]:
        """The weights that training changes. The caller may change them too."""
        if not self._prepared:
            adapters.prepare_for_training(
                self._model, adapter_rank=self.adapter_rank, frozen_share=self.frozen_share
            )
            self._prepared = True
        self._forget_merged()
        return updates.trainable(self._model)

    def encode(self, windows: Sequence[Sequence[int]], *, precision: str, train: bool) -> Tensor:
        """returns: (n_windows, n_pieces, width), padded at the end"""
        dtype = choose_dtype(precision, self.device)
        longest = max(map(len, windows))
        length = max(longest, min(longest + -longest % _LENGTH_STEP, self.max_pieces))
        ids = torch.full((len(windows), length), self._hfmodel.tokenizer.pad_token_id or 0)
        mask = torch.zeros_like(ids)
        for row, window in enumerate(windows):
            ids[row, : len(window)] = torch.tensor(window)
            mask[row, : len(window)] = 1
        transformer = self._copy(train, dtype)
        with torch.set_grad_enabled(train), running_in(dtype, self.device):
            output = transformer(input_ids=ids.to(self.device), attention_mask=mask.to(self.device))
        return output.last_hidden_state.float()

    @property
    def max_pieces(self) -> int:
        limit = self._hfmodel.tokenizer.model_max_length
        positions = getattr(self._model.config, "max_position_embeddings", limit)
        # RoBERTa's kind reserves two positions, which only its tokenizer may know.
        return limit if limit <= positions else positions - 2

    def finish_update(self, optimizer: Optimizer) -> None:
        updates.step(self._model, optimizer, key=self.id, scale=self.learn_rate_scale)
        self._forget_merged()

    def to_bytes(self) -> bytes:
        if not self.loaded:
            return super().to_bytes()
        merged = adapters.merged_copy(self._model, torch.float32)
        plain = HFObjects(self._hfmodel.tokenizer, merged, None)
        return HFShim(plain, grad_scaler_config={}).to_bytes()

    def from_bytes(self, bytes_data: bytes) -> "Backbone":
        super().from_bytes(bytes_data)
        self._reset()
        return self

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_copies": {}}

    def _reset(self) -> None:
        self._copies, self._prepared = {}, False

    def _forget_merged(self) -> None:
        self._copies = {key: copy for key, copy in self._copies.items() if key[0]}

    def _copy(self, train: bool, dtype: torch.dtype) -> Any:
        with _COPYING:
            if (train, dtype) not in self._copies:
                if train:
                    self.trainable()
                    copy = adapters.training_copy(self._model, dtype).train(self.dropout)
                else:
                    copy = adapters.merged_copy(self._model, dtype)
                if dtype == torch.bfloat16 and self.device.type == "cpu":
                    use_block_attention(copy)
                self._copies[train, dtype] = copy
            return self._copies[train, dtype]
