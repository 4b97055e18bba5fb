"""The copies of a transformer that run it in torch: one to train and one to predict, by type."""

import warnings
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from spacy_coref.models.encoder import adapters
from spacy_coref.runtime import layers, processor


class FloatCopies:
    """Each is made when it is first asked for."""

    def __init__(self, *, trains_in_int8: bool = False) -> None:
        self.trains_in_int8 = trains_in_int8
        self._training: dict[torch.dtype, Any] = {}
        self._merged: dict[torch.dtype, Any] = {}

    def for_training(
        self, transformer: Any, dtype: torch.dtype, sample: Callable[[], Tensor]
    ) -> Any:
        if dtype not in self._training:
            copy = _int8_copy(transformer, dtype, sample) if self.trains_in_int8 else None
            if copy is None:
                copy = adapters.training_copy(transformer, dtype)
            self._training[dtype] = _with_fastest_attention(copy, dtype)
        return self._training[dtype]

    def for_prediction(self, transformer: Any, dtype: torch.dtype) -> Any:
        if dtype not in self._merged:
            copy = adapters.merged_copy(transformer, dtype)
            self._merged[dtype] = _with_fastest_attention(copy, dtype)
        return self._merged[dtype]

    def forget_merged(self) -> None:
        """The training copies share the weights that change, and so stay true."""
        self._merged = {}


def _int8_copy(transformer: Any, dtype: torch.dtype, sample: Callable[[], Tensor]) -> Any:
    """None, with a warning, where it would save no time."""
    # Imported late, as it brings in torch's compiler.
    from spacy_coref.models.encoder.int8_training import can_compile, int8_training_copy

    if not (_is_bf16_on_cpu(transformer, dtype) and processor.has_int8_products()):
        need = "a CPU with AVX-512 VNNI that trains in bf16"
    elif not (layers.is_supported(transformer.config) and adapters.has_any(transformer)):
        need = "adapters on a BERT, RoBERTa or XLM-R encoder"
    elif not can_compile():
        need = "a C++ compiler and Python's headers"
    else:
        return int8_training_copy(transformer, sample())
    warnings.warn(f"train_in_int8 needs {need}, so this run trains in floats.", stacklevel=1)
    return None


def _with_fastest_attention(copy: Any, dtype: torch.dtype) -> Any:
    if _is_bf16_on_cpu(copy, dtype):
        # Imported late, as it brings in transformers' model classes.
        from spacy_coref.models.encoder.attention import use_block_attention

        use_block_attention(copy)
    return copy


def _is_bf16_on_cpu(transformer: Any, dtype: torch.dtype) -> bool:
    return dtype == torch.bfloat16 and transformer.device.type == "cpu"
