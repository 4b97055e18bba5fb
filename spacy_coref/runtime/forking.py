"""What a forked child needs, as it inherits thread pools without their threads.

Importing this registers one hook, which runs in every child of the process. `nlp.pipe` forks
without telling a component, and neither torch nor OpenVINO has a hook of its own for this.
"""

import ctypes
import os
from weakref import WeakSet

import torch

# The objects that own threads of this process.
THREAD_OWNERS: WeakSet[object] = WeakSet()


def _after_fork() -> None:
    # With more, torch waits for the threads of its parent's OpenMP pool.
    torch.set_num_threads(1)
    # Freeing one waits for its threads too. A reference from Python would be dropped at exit.
    for owner in THREAD_OWNERS:
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(owner))
    THREAD_OWNERS.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
