"""A pool of workers on Ray Data: how large it may grow, and how often it tries a shard."""

import logging
import pickle
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from spacy_coref.batch.ray import Workers
from spacy_coref.batch.ray.connection import is_local
from spacy_coref.batch.ray.shards import Shard
from spacy_coref.batch.report import JobError

_WORKER_BYTES = 2 * 2**30
# By default Ray would try for ever, even if the shard itself is what kills each worker.
MAX_RETRIES = 3


@dataclass(frozen=True)
class PoolSize:
    least: int
    first: int
    most: int
    memory: int | None = None  # what each worker reserves, by which Ray places it


def plan_pool(nodes: Sequence[Mapping[str, float]], n_shards: int, workers: Workers) -> PoolSize:
    """`nodes` has the resources of each machine now. A cluster may gain and lose machines."""
    nodes = [node for node in nodes if node.get("CPU", 0) >= 1]
    # No more than a machine has, or the workers would wait for ever.
    largest = max((node.get("memory", 0) for node in nodes), default=_WORKER_BYTES)
    memory = None if workers.count else int(min(_WORKER_BYTES, largest)) or None
    room = sum(
        int(min(node["CPU"], node.get("memory", 0) // memory) if memory else node["CPU"])
        for node in nodes
    )
    most = min(workers.count or n_shards, n_shards)
    first = max(min(room, most), 1)
    if is_local(workers.address):
        return PoolSize(first, first, first)
    return PoolSize(1, first, most, memory)


def map_shards(
    ray: Any, shards: list[Shard], worker: type, work: object, workers: Workers
) -> Iterator[Any]:
    """Each shard's result, in order, from instances of `worker(work)`."""
    nodes = [node["Resources"] for node in ray.nodes() if node["Alive"]]
    size = plan_pool(nodes, len(shards), workers)
    logging.getLogger("ray.data").setLevel(logging.CRITICAL)
    rows = [{"shard": pickle.dumps(shard)} for shard in shards]
    dataset = ray.data.from_items(rows, override_num_blocks=len(rows))
    dataset.context.execution_options.preserve_order = True
    dataset.context.enable_progress_bars = False
    results = dataset.map(
        worker,
        fn_constructor_args=(work,),
        compute=ray.data.ActorPoolStrategy(
            min_size=size.least, initial_size=size.first, max_size=size.most
        ),
        num_cpus=1,
        memory=size.memory,
        max_task_retries=MAX_RETRIES,
    )
    n_done = 0
    try:
        for row in results.iter_rows():
            yield pickle.loads(row["result"])
            n_done += 1
    except ray.exceptions.RayError as error:
        shard = shards[min(n_done, len(shards) - 1)]
        raise JobError(
            f"The workers failed at or after record {shard.first:,} of {shard.path}, perhaps for "
            "lack of memory. Finished files are kept: run the command again, with fewer "
            f"--workers. ({' '.join(str(error).split())})"
        ) from None
