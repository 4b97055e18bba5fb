"""What this processor can do."""

import torch


def features() -> list[str]:
    return sorted(name for name, value in torch.cpu.get_capabilities().items() if value is True)


def has_int8() -> bool:
    """OpenVINO's integer kernels are made for x86 with AVX2. On Arm they misread our graph."""
    return _has("avx2")


def has_vnni() -> bool:
    return _has("avx512_vnni") or _has("avx_vnni")


def has_int8_products() -> bool:
    """Whether torch multiplies int8 matrices with a fast kernel."""
    return _has("avx512_vnni")


def has_bf16() -> bool:
    return _has("avx512_bf16")


def _has(feature: str) -> bool:
    return bool(torch.cpu.get_capabilities().get(feature))
