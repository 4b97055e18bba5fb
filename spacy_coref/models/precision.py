"""Which number format the matrix products run in."""

from typing import Any

import torch

from spacy_coref.document import CorefError
from spacy_coref.runtime import layers, processor

PRECISIONS = ("auto", "fp32", "bf16", "int8")


def check_precision(precision: str) -> str:
    if precision not in PRECISIONS:
        raise CorefError(f"Unknown precision {precision!r}. Use one of: {', '.join(PRECISIONS)}.")
    return precision


def int8_obstacle(config: Any, device: torch.device) -> str | None:
    """Why this encoder cannot run in int8 here, if it cannot. With no config, why none can."""
    if device.type != "cpu" or not processor.has_int8():
        return "runs only on an x86 CPU with AVX2"
    if config is not None and not layers.is_supported(config):
        return f"is for BERT, RoBERTa and XLM-R encoders, and this one is {config.model_type}"
    return None


def choose_dtype(precision: str, device: torch.device) -> torch.dtype:
    """For what runs in floats. Emulated bf16 is slower than fp32, so it must be asked for."""
    if precision in ("auto", "int8"):
        return torch.bfloat16 if _has_bf16(device) else torch.float32
    return torch.bfloat16 if precision == "bf16" else torch.float32


def running_in(dtype: torch.dtype, device: torch.device) -> torch.autocast:
    return torch.autocast(device.type, dtype=torch.bfloat16, enabled=dtype == torch.bfloat16)


def _has_bf16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and processor.has_bf16()
