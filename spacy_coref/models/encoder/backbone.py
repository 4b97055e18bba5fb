"""The transformer inside the encoder: its weights, and running it on wordpieces."""

import hashlib
import threading
import weakref
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from spacy_transformers.data_classes import HFObjects
from spacy_transformers.layers.hf_shim import HFShim
from thinc.api import Optimizer, get_torch_default_device
from torch import Tensor

from spacy_coref.document import CorefError
from spacy_coref.models import updates
from spacy_coref.models.encoder import adapters
from spacy_coref.models.encoder.float_copies import FloatCopies
from spacy_coref.models.encoder.pretrained import read_pretrained, write_pretrained
from spacy_coref.models.encoder.windows import padded
from spacy_coref.models.encoder.wordpieces import special_pieces
from spacy_coref.models.precision import choose_dtype, int8_obstacle, running_in
from spacy_coref.runtime.forking import THREAD_OWNERS
from spacy_coref.runtime.sample import sample_pieces
from spacy_coref.runtime.warm_start import Facts, WarmStart, save_start

# Shared by all backbones, as a lock in each would keep a pipeline from being pickled.
_COPYING = threading.RLock()


@dataclass(frozen=True)
class Deferred:
    """A transformer that is not read yet, and what predicts in int8 until it has to be."""

    start: WarmStart
    source: str
    origin: str
    fill: Callable[[Mapping[str, Tensor]], None]  # writes the trained weights into these


class Backbone(HFShim):
    """spacy-transformers' holder of a model, with adapters and a choice of precision.

    The fp32 weights are the ones that are saved. Copies made from them do the running.
    """

    def __init__(
        self,
        *,
        n_layers: int | None,
        adapter_rank: int,
        frozen_share: float,
        learn_rate_scale: float,
        dropout: bool,
    ) -> None:
        super().__init__(HFObjects(None, None, None), grad_scaler_config={})
        self.n_layers = n_layers
        self.adapter_rank = adapter_rank
        self.frozen_share = frozen_share
        self.learn_rate_scale = learn_rate_scale
        self.dropout = dropout
        self.copies = FloatCopies()
        self._engine: Any = None
        self._origin: str | None = None
        self._prepared = False
        self._deferred: Deferred | None = None
        # Where a warm start for these weights is to be kept, until they are handed out to change.
        self.start_key: str | None = None
        self.learning = False  # whether it has been updated since it was loaded

    @property
    def loaded(self) -> bool:
        return self._deferred is not None or self._model is not None

    @property
    def tokenizer(self) -> Any:
        """Of transformers' interface, only `backend_tokenizer` is sure to be there."""
        return deferred.start if (deferred := self._deferred) else self._hfmodel.tokenizer

    @property
    def device(self) -> torch.device:
        return torch.device("cpu") if self._deferred else super().device

    def defer(self, deferred: Deferred) -> None:
        """The transformer is read when anything first asks for it."""
        self._reset()
        self._deferred = deferred
        for name in ("_model", "_hfmodel"):
            vars(self).pop(name, None)

    def __getattr__(self, name: str) -> Any:
        if name in ("_model", "_hfmodel") and "_deferred" in vars(self):
            self.wake()
        return super().__getattribute__(name)

    def wake(self) -> None:
        with _COPYING:
            if deferred := self._deferred:
                # Whole before it is put in place, as other threads may be looking.
                tokenizer, transformer = read_pretrained(deferred.source, n_layers=self.n_layers)
                special_pieces(tokenizer)
                self._prepare(transformer)
                deferred.fill(updates.trainable(transformer))
                self._origin, self._prepared = deferred.origin, True
                self._model, self._hfmodel = transformer, HFObjects(tokenizer, transformer, None)
                self._deferred = None

    def load(self, source: str, *, origin: str | None) -> None:
        """origin: a name that will always stand for these weights, if they have one"""
        tokenizer, transformer = read_pretrained(source, n_layers=self.n_layers)
        self._model = transformer.to(get_torch_default_device())
        self._hfmodel = HFObjects(tokenizer, transformer, None)
        self._reset()
        self._origin = origin

    @property
    def keeps_embeddings(self) -> bool:
        return self.adapter_rank > 0 or adapters.count_frozen(self._model, self.frozen_share) > 0

    def fingerprint(self) -> str:
        """Tells encoders of one shape apart, by embeddings that training leaves alone."""
        embeddings = self._model.get_input_embeddings().weight[:1000]
        return hashlib.sha256(embeddings.detach().cpu().numpy().tobytes()).hexdigest()

    def save(self, folder: Path) -> None:
        merged = adapters.merged_copy(self._model, torch.float32)
        write_pretrained(self._hfmodel.tokenizer, merged, folder)

    def trainable(self) -> dict[str, torch.nn.Parameter]:
        """The weights that training changes. The caller may change them too."""
        self.wake()
        if not self._prepared:
            self._prepare(self._model)
            self._prepared = True
        self._forget_merged()
        return updates.trainable(self._model)

    def _prepare(self, transformer: Any) -> None:
        adapters.prepare_for_training(
            transformer, adapter_rank=self.adapter_rank, frozen_share=self.frozen_share
        )

    def encode(self, windows: Sequence[Sequence[int]], *, precision: str, train: bool) -> Tensor:
        """returns: (n_windows, n_pieces, width), padded at the end"""
        length = min(padded(max(map(len, windows))), self.max_pieces)
        ids = torch.full((len(windows), length), self._pad_id)
        mask = torch.zeros_like(ids)
        for row, window in enumerate(windows):
            ids[row, : len(window)] = torch.tensor(window)
            mask[row, : len(window)] = 1
        if not train and self.runs_in_int8(precision):
            return self._compiled()(ids, mask)
        dtype = choose_dtype(precision, self.device)
        transformer = self._copy(train, dtype)
        with torch.set_grad_enabled(train), running_in(dtype, self.device):
            output = transformer(input_ids=ids.to(self.device), attention_mask=mask.to(self.device))
        return output.last_hidden_state.float()

    def runs_in_int8(self, precision: str) -> bool:
        # Only an encoder that int8 knows has a warm start, but the cache may be another machine's.
        obstacle = int8_obstacle(None if self._deferred else self._model.config, self.device)
        if precision == "int8" and obstacle:
            raise CorefError(f"The precision int8 {obstacle}. Use 'auto'.")
        # Weights that change at every step are not worth compiling.
        return precision == "int8" or (precision == "auto" and not obstacle and not self.learning)

    @property
    def _pad_id(self) -> int:
        deferred = self._deferred
        return (deferred.start.facts if deferred else self._hfmodel.tokenizer).pad_token_id or 0

    @property
    def max_pieces(self) -> int:
        if deferred := self._deferred:
            return deferred.start.facts.max_pieces
        limit = self._hfmodel.tokenizer.model_max_length
        positions = getattr(self._model.config, "max_position_embeddings", limit)
        # RoBERTa's kind reserves two positions, which only its tokenizer may know.
        return limit if limit <= positions else positions - 2

    def finish_update(self, optimizer: Optimizer) -> None:
        updates.step(self._model, optimizer, key=self.id, scale=self.learn_rate_scale)
        self.learning = True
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
        self.wake()
        copies = FloatCopies(trains_in_int8=self.copies.trains_in_int8)
        return vars(self) | {"copies": copies, "_engine": None}

    def _reset(self) -> None:
        self.copies, self._engine, self._origin = FloatCopies(), None, None
        self._deferred = self.start_key = None
        self._prepared = self.learning = False

    def _forget_merged(self) -> None:
        self.copies.forget_merged()
        self._engine = self.start_key = None

    def _compiled(self) -> Any:
        with _COPYING:
            # A forked child has none of the threads of its parent's engine.
            if self._engine not in THREAD_OWNERS:
                self._engine = self._new_engine()
            return self._engine

    def _new_engine(self) -> Any:
        from spacy_coref.runtime.engine import Engine, compile_encoder, digest_weights

        # A weak reference, so that a pipeline's memory is freed as soon as it is dropped.
        backbone = weakref.proxy(self)

        def compile() -> bytes:
            return compile_encoder(backbone._model, backbone._sample())

        if deferred := self._deferred:
            return Engine(deferred.start.embed, deferred.start.facts.weights_key, compile)
        key = digest_weights(self._model, self._sample(), self._origin)
        if self.start_key:
            facts = Facts(key, self.max_pieces, self._pad_id, self._model.config.layer_norm_eps)
            save_start(self.start_key, facts, self._model, self._hfmodel.tokenizer)
            self.start_key = None
        return Engine(self._model.embeddings, key, compile)

    def _copy(self, train: bool, dtype: torch.dtype) -> Any:
        with _COPYING:
            if not train:
                return self.copies.for_prediction(self._model, dtype)
            self.trainable()
            return self.copies.for_training(self._model, dtype, self._sample).train(self.dropout)

    def _sample(self) -> Tensor:
        return sample_pieces(self._hfmodel.tokenizer, max_pieces=self.max_pieces)
