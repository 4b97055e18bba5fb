"""Starting a local Ray, or joining a cluster. All that reaches into Ray's insides is here."""

import logging
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from unittest.mock import patch

from spacy_coref.document import CorefError

# Ray has no argument for these. Its processes read them from the environment.
_NO_REPORTS = {"RAY_USAGE_STATS_ENABLED": "0"}
_LOOPBACK_ONLY = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
_QUIET = {"RAY_BACKEND_LOG_LEVEL": "fatal"}  # it warns of lost arguments for every pool, falsely
# What `_LOOPBACK_ONLY` sets in this process, unless Ray was imported earlier.
OPEN_TO_OTHER_MACHINES = "ray._private.ray_constants.ENABLE_RAY_CLUSTER"
# Even with the dashboard and statistics off, this server asks cloud providers' metadata addresses
# which of them it runs on. No option keeps it from starting, and the job has no use for it.
API_SERVER = "ray._private.node.Node.start_api_server"

_LOCAL_OPTIONS = {
    # Only shards' results pass through the store, which would otherwise take 30% of the memory.
    "object_store_memory": 500_000_000,
    # On a machine with TPUs, Ray would ask a metadata address about them.
    "resources": {"TPU": 0},
}


def is_local(address: str | None) -> bool:
    return address in (None, "", "local")


@contextmanager
def connected(address: str | None) -> Iterator[Any]:
    """Yields the `ray` module. A Ray that the caller has started is used, and left running."""
    environment = {name: os.environ.get(name, value) for name, value in _QUIET.items()}
    with ExitStack() as stack:
        stack.enter_context(patch.dict(os.environ, environment | _NO_REPORTS))
        import ray

        if not ray.is_initialized():
            options: dict[str, Any] = {"logging_level": logging.ERROR, "log_to_driver": False}
            if is_local(address):
                os.environ.update(_LOOPBACK_ONLY)
                stack.enter_context(patch(OPEN_TO_OTHER_MACHINES, False))
                options |= _LOCAL_OPTIONS
            try:
                with patch(API_SERVER):
                    ray.init(address or "local", **options)
            except Exception as error:  # a start that times out raises no narrower kind
                place = address or "this machine"
                raise CorefError(f"Cannot reach Ray at {place}: {error}") from None
            stack.callback(ray.shutdown)
        yield ray
