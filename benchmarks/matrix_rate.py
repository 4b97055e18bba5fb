"""How near the int8 encoder comes to the cores' matrix rate: `python benchmarks/matrix_rate.py`."""

import timeit
from collections.abc import Callable

import numpy as np
import spacy
import torch
from speed import MODELS

from spacy_coref.models.span_ranker import get_encoder
from spacy_coref.runtime.engine import thread_options
from spacy_coref.runtime.graph import integer_product
from spacy_coref.runtime.openvino_import import openvino, ops

SIZE = 2048


def rate(operations: int, run: Callable[[], object]) -> float:
    return operations / min(timeit.repeat(run, number=1, repeat=10)) / 1e9


def peak_rate() -> float:
    """Of one large product, by the same kernels."""
    inputs, rng = ops.parameter([SIZE, SIZE], np.float32), np.random.default_rng(0)
    weight = rng.integers(-63, 63, (SIZE, SIZE), np.int8)
    product = integer_product(inputs, 0, weight, np.ones((SIZE, 1), np.float32))
    graph = openvino.Model([product], [inputs])
    options = thread_options(1, torch.get_num_threads())
    request = openvino.Core().compile_model(graph, "CPU", options).create_infer_request()
    values = rng.random((SIZE, SIZE), np.float32)
    return rate(2 * SIZE**3, lambda: request.infer([values], share_inputs=True, share_outputs=True))


def encoder_rate(model: str) -> float:
    """Of its linear layers and attention, in the time that all of it takes, on full windows."""
    component = spacy.blank("en").add_pipe("neural_coref", config={"pretrained": model}).load()
    encoder = get_encoder(component.model)
    config, n_pieces = encoder.transformer.transformer.config, encoder.window
    windows = torch.randint(1000, 9000, (encoder.batch_pieces // n_pieces, n_pieces))
    columns = 4 * config.hidden_size + 2 * config.intermediate_size + 2 * n_pieces
    operations = 2 * windows.numel() * config.num_hidden_layers * config.hidden_size * columns
    ids = windows.tolist()
    return rate(operations, lambda: encoder.backbone.encode(ids, precision="int8", train=False))


if __name__ == "__main__":
    print(f"one product: {(peak := peak_rate()):,.0f} GOP/s")
    for name in MODELS:
        print(f"{name}: {(own := encoder_rate(name)):,.0f} GOP/s, {own / peak:.0%}")
