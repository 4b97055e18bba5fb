"""Starting a local Ray, or joining a cluster."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from spacy_coref.document import CorefError

# A local Ray then listens on the loopback address alone, and reports to nobody.
_PRIVATE = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", "RAY_USAGE_STATS_ENABLED": "0"}
# Only shards' results pass through the store, which would otherwise take 30% of the memory.
_STORE_BYTES = 500_000_000


@contextmanager
def connected(address: str | None) -> Iterator[Any]:
    """Yields the `ray` module, which reads its environment on import."""
    if address is None:
        os.environ.update(_PRIVATE)
    # Ray logs a false alarm about lost arguments for every pool of workers.
    os.environ.setdefault("RAY_BACKEND_LOG_LEVEL", "fatal")
    import ray

    quiet: dict[str, Any] = {"logging_level": logging.ERROR, "log_to_driver": False}
    try:
        if address is None:
            # Even with the dashboard and statistics off, this server asks cloud providers'
            # metadata addresses which of them it runs on. The job has no use for it.
            with patch("ray._private.node.Node.start_api_server"):
                ray.init("local", object_store_memory=_STORE_BYTES, **quiet)
        else:
            ray.init(address, **quiet)
    except (ConnectionError, ValueError) as error:
        raise CorefError(f"Cannot reach Ray at {address or 'this machine'}: {error}") from None
    try:
        yield ray
    finally:
        ray.shutdown()
