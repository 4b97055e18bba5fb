"""Quantised layers as an OpenVINO graph, which is built directly: no tracing and no export."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_coref.runtime.openvino_import import openvino, ops

Node = Any
Weights = Mapping[str, NDArray]

# GELU is never below -0.17, so 28 of the 255 steps are enough for its negative side.
_GELU_FLOOR, _GELU_LOW = -0.17, -28 / 227


def build_graph(weights: Weights, config: Any) -> Any:
    """From embeddings and an additive mask to the last layer's output.

    embeddings, output: (n_windows, n_pieces, width)
    mask: (n_windows, 1, 1, n_pieces)
    """
    embeddings = ops.parameter([-1, -1, config.hidden_size], np.float32)
    mask = ops.parameter([-1, 1, 1, -1], np.float32)
    hidden = embeddings
    for n in range(config.num_hidden_layers):
        attended = _attention(_fixed_scale(hidden, weights, f"{n}.attend"), mask, config)
        hidden = ops.add(_fixed_scale(attended, weights, f"{n}.mix"), hidden)
        hidden = _norm(hidden, weights, f"{n}.first_norm", config)
        expanded = ops.gelu(_fixed_scale(hidden, weights, f"{n}.expand"), "erf")
        hidden = ops.add(_scale_by_token(expanded, weights, f"{n}.contract"), hidden)
        hidden = _norm(hidden, weights, f"{n}.second_norm", config)
    return openvino.Model([hidden], [embeddings, mask])


def integer_product(inputs: Node, low: float, weight: NDArray, scale: NDArray) -> Node:
    """OpenVINO runs this pattern in integers. Inputs lie between `low` and 1."""
    bounds = [ops.constant(np.float32(bound)) for bound in (low, 1, low, 1)]
    matrix = ops.multiply(ops.convert(ops.constant(weight), "f32"), ops.constant(scale))
    return ops.matmul(ops.fake_quantize(inputs, *bounds, 256), matrix, False, True)


def _attention(projected: Node, mask: Node, config: Any) -> Node:
    n_heads, width = config.num_attention_heads, config.hidden_size
    query, key, value = (
        ops.transpose(ops.reshape(part, [0, 0, n_heads, width // n_heads], True), order)
        for part, order in zip(
            ops.split(projected, 2, 3).outputs(),
            ([0, 2, 1, 3], [0, 2, 3, 1], [0, 2, 1, 3]),
            strict=True,
        )
    )
    shares = ops.softmax(ops.add(ops.matmul(query, key, False, False), mask), 3)
    attended = ops.transpose(ops.matmul(shares, value, False, False), [0, 2, 1, 3])
    return ops.reshape(attended, [0, 0, width], True)


def _fixed_scale(inputs: Node, weights: Weights, name: str) -> Node:
    centred = ops.subtract(inputs, _row(weights[f"{name}.centre"]))
    scaled = ops.multiply(centred, _row(1 / weights[f"{name}.size"]))
    product = integer_product(
        scaled, -128 / 127, weights[f"{name}.weight"], weights[f"{name}.scale"]
    )
    return ops.add(product, _row(weights[f"{name}.bias"]))


def _scale_by_token(inputs: Node, weights: Weights, name: str) -> Node:
    peak = ops.maximum(ops.reduce_max(inputs, [2], True), np.float32(_GELU_FLOOR / _GELU_LOW))
    product = integer_product(
        ops.divide(inputs, peak), _GELU_LOW, weights[f"{name}.weight"], weights[f"{name}.scale"]
    )
    return ops.add(ops.multiply(product, peak), _row(weights[f"{name}.bias"]))


def _norm(inputs: Node, weights: Weights, name: str, config: Any) -> Node:
    standard = ops.mvn(inputs, [2], True, config.layer_norm_eps, "inside_sqrt")
    scaled = ops.multiply(standard, _row(weights[f"{name}.weight"]))
    return ops.add(scaled, _row(weights[f"{name}.bias"]))


def _row(values: NDArray) -> Node:
    return ops.constant(values[None, None])
