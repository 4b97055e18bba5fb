"""An encoder compiled for this processor."""

import hashlib
import threading
from collections.abc import Callable
from io import BytesIO
from queue import SimpleQueue
from typing import Any

import numpy as np
import torch
from torch import Tensor

from spacy_coref.runtime import processor
from spacy_coref.runtime.cache import cached
from spacy_coref.runtime.forking import THREAD_OWNERS
from spacy_coref.runtime.graph import build_graph
from spacy_coref.runtime.lanes import count_lanes
from spacy_coref.runtime.layers import read_layers
from spacy_coref.runtime.openvino_import import openvino
from spacy_coref.runtime.quantising import quantise

# Part of the cache's key. Raise it when quantising or the graph changes.
_VERSION = 1
_MASKED = -10_000.0


class Engine:
    """Embeddings are looked up by torch, and the layers run on as many threads as torch has."""

    def __init__(
        self, embed: Callable[[Tensor], Tensor], weights_key: str, compile: Callable[[], bytes]
    ) -> None:
        """`compile` is called only if the cache has nothing for these weights on this machine."""
        self._embed, self._compile = embed, compile
        machine = (_VERSION, openvino.get_version(), processor.features())
        self._key = hashlib.sha256(repr((weights_key, machine)).encode()).hexdigest()
        # The compiled encoder. Layouts share a tensor, where each would copy a stream.
        self._stored: Any = None
        # Idle requests, by the number of lanes and of threads in each.
        self._requests: dict[tuple[int, int], SimpleQueue] = {}
        self._lock = threading.Lock()
        THREAD_OWNERS.add(self)

    @torch.no_grad()
    def __call__(self, ids: Tensor, mask: Tensor) -> Tensor:
        """
        ids, mask: (n_windows, n_pieces)
        returns: (n_windows, n_pieces, width)
        """
        inputs = self._embed(ids), _MASKED * (1 - mask[:, None, None])
        requests = self._idle_requests()
        request = requests.get()
        try:
            outputs = request.infer([tensor.numpy() for tensor in inputs], share_inputs=True)
            return torch.from_numpy(outputs[0])
        finally:
            requests.put(request)

    def _idle_requests(self) -> SimpleQueue:
        n_lanes, _ = layout = count_lanes(), torch.get_num_threads()
        with self._lock:
            if layout not in self._requests:
                if self._stored is None:
                    self._stored = _tensor(cached(self._key, self._compile))
                options = thread_options(*layout)
                compiled = openvino.Core().import_model(self._stored, "CPU", options)
                self._requests[layout] = SimpleQueue()
                for _ in range(n_lanes):
                    self._requests[layout].put(compiled.create_infer_request())
            return self._requests[layout]


def compile_encoder(transformer: Any, sample: Tensor) -> bytes:
    """sample: (n_windows, n_pieces), the ids on which activations' ranges are measured"""
    config, layers = transformer.config, read_layers(transformer)
    # Without VNNI, pairs of products are summed in 16 bits, which 8-bit weights overflow.
    levels = 127 if processor.has_vnni() else 63
    with torch.autocast("cpu", enabled=False), torch.no_grad():
        tensors = quantise(layers, transformer.embeddings(sample), levels=levels)
    graph = build_graph({name: tensor.numpy() for name, tensor in tensors.items()}, config)
    compiled = openvino.Core().compile_model(graph, "CPU", thread_options(1, 1))
    compiled.export_model(stream := BytesIO())
    return stream.getvalue()


def thread_options(n_lanes: int, n_threads: int) -> dict[str, Any]:
    return {
        "NUM_STREAMS": n_lanes,
        "INFERENCE_NUM_THREADS": n_lanes * n_threads,
        # Pinning would put every process of a machine on the same cores.
        "ENABLE_CPU_PINNING": False,
    }


def _tensor(content: bytes) -> Any:
    return openvino.Tensor(np.frombuffer(content, np.uint8))


@torch.no_grad()
def digest_weights(transformer: Any, sample: Tensor, origin: str | None) -> str:
    """origin: what identifies the weights that are frozen, if anything but their values"""
    config = transformer.config
    model = (origin, config.num_hidden_layers, config.num_attention_heads, config.layer_norm_eps)
    digest = hashlib.sha256(repr(model).encode())
    # Weights are mapped from their file, and take no memory until they are read.
    weights = (w for w in transformer.encoder.parameters() if w.requires_grad or not origin)
    for tensor in (transformer.embeddings(sample), *weights):
        digest.update(tensor.detach().contiguous().numpy().data)
    return digest.hexdigest()
