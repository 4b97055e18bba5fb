"""The GPU that was asked for when a component was made, which Thinc remembers for one thread."""

from collections.abc import Iterator
from contextlib import contextmanager

from thinc.api import get_current_ops, get_torch_default_device, set_active_gpu, set_current_ops


class Device:
    def __init__(self) -> None:
        self._ops, self._device = get_current_ops(), get_torch_default_device()

    @contextmanager
    def chosen(self) -> Iterator[None]:
        """Models made inside go to that GPU. If there was none, the calling thread decides."""
        before = get_current_ops()
        if self._device.type != "cpu":
            set_current_ops(self._ops)
        if self._device.type == "cuda":
            set_active_gpu(self._device.index)
        try:
            yield
        finally:
            set_current_ops(before)
