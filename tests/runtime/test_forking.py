"""The hook, and the facts that call for it. Real forks are in the component's tests."""

import gc
import sys
import weakref
from pathlib import Path

import pytest
import spacy
import torch

from spacy_coref.models.encoder.transformer import build_encoder
from spacy_coref.runtime import forking, processor

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not processor.has_int8(), reason="needs /proc and an x86 CPU"
)


def threads():
    return {path.name for path in Path("/proc/self/task").iterdir()}


def test_torch_still_runs_on_gnu_openmp_which_does_not_survive_a_fork():
    assert "parallel backend: OpenMP" in torch.__config__.parallel_info()
    assert "libgomp" in Path("/proc/self/maps").read_text()


def test_a_child_neither_frees_nor_uses_its_parents_engine(tiny_encoder, request):
    n_threads = torch.get_num_threads()
    request.addfinalizer(lambda: torch.set_num_threads(n_threads))
    torch.set_num_threads(2)
    encoder, docs = build_encoder(tiny_encoder).initialize(), [spacy.blank("en")("Omar rang.")]
    [vectors] = encoder.predict(docs)
    inherited = weakref.ref(encoder.backbone._engine)
    assert inherited() in forking.THREAD_OWNERS

    forking._after_fork()
    assert torch.get_num_threads() == 1
    assert encoder.predict(docs)[0] == pytest.approx(vectors, abs=1e-4)
    gc.collect()
    assert inherited() not in (None, encoder.backbone._engine)


def test_openvino_still_starts_threads_of_its_own():
    from spacy_coref.runtime.engine import thread_options
    from spacy_coref.runtime.openvino_import import openvino, ops

    inputs = ops.parameter([1])
    graph, before = openvino.Model([ops.relu(inputs)], [inputs]), threads()
    # Idle pools are shared, so keep compiling until none is left.
    compiled = []
    while threads() <= before and len(compiled) < 50:
        compiled.append(openvino.Core().compile_model(graph, "CPU", thread_options(2, 1)))
    assert threads() - before
