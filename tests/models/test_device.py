"""There is no GPU to test on, so ops of another class stand for one."""

from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context

import pytest
import spacy
import torch
from thinc.api import NumpyOps, get_current_ops, set_current_ops


class GpuOps(NumpyOps):
    pass


@pytest.fixture
def selected(monkeypatch):
    """The numbers of the GPUs that were made active."""

    def device():
        return torch.device("cuda:1" if isinstance(get_current_ops(), GpuOps) else "cpu")

    monkeypatch.setattr("spacy_coref.models.device.get_torch_default_device", device)
    monkeypatch.setattr("spacy_coref.models.device.set_active_gpu", (numbers := []).append)
    return numbers


def add_component(saved_tiny, ops):
    set_current_ops(ops)
    return spacy.blank("en").add_pipe("neural_coref", config={"pretrained": str(saved_tiny)})


def ops_after_loading(component):
    return {type(layer.ops) for layer in component.trained.model.walk()}


def test_a_first_call_from_another_thread_keeps_the_gpu(saved_tiny, selected):
    component = copy_context().run(add_component, saved_tiny, GpuOps())
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(ops_after_loading, component).result() == {GpuOps}
        assert not isinstance(pool.submit(get_current_ops).result(), GpuOps)
    assert selected == [1]


def test_a_gpu_that_is_asked_for_after_add_pipe_is_still_used(saved_tiny, selected):
    def load():
        component = add_component(saved_tiny, NumpyOps())
        set_current_ops(GpuOps())
        return ops_after_loading(component)

    assert copy_context().run(load) == {GpuOps}
