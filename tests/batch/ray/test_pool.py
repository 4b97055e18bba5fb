import subprocess
import sys

import pytest

pytest.importorskip("ray", reason="the `ray` extra is not installed")

from spacy_coref.batch import Workers
from spacy_coref.batch.ray.pool import MAX_RETRIES, PoolSize, plan_pool

GIB = 2**30
DEADLY_JOB = """
import os, sys
from pathlib import Path
from spacy_coref.batch import Workers
from spacy_coref.batch.ray.connection import connected
from spacy_coref.batch.ray.pool import map_shards
from spacy_coref.batch.ray.shards import Shard

class Dying:
    def __init__(self, log):
        self.log = log

    def __call__(self, row):
        with open(self.log, "a") as file:
            file.write("x")
        os._exit(1)

with connected(None) as ray:
    list(map_shards(ray, [Shard(Path("a.jsonl"), 7, 0, 1)], Dying, sys.argv[1], Workers(count=1)))
"""


def node(n_cores, n_gib):
    return {"CPU": n_cores, "memory": n_gib * GIB}


@pytest.mark.parametrize(
    ("nodes", "workers", "size"),
    [
        ([node(8, 7)], Workers(), PoolSize(3, 3, 3)),
        ([node(8, 1)], Workers(), PoolSize(1, 1, 1)),
        ([node(8, 7)], Workers(count=20), PoolSize(8, 8, 8)),
        # A cluster that has only its head so far must be asked for more.
        ([{"memory": GIB}], Workers("auto"), PoolSize(1, 1, 100, 2 * GIB)),
        ([node(2, 64), node(16, 4)], Workers("auto"), PoolSize(1, 4, 100, 2 * GIB)),
        ([node(2, 1)], Workers("auto"), PoolSize(1, 1, 100, GIB)),
        ([node(4, 4)], Workers("auto", 64), PoolSize(1, 4, 64)),
        ([node(400, 4000)], Workers("auto"), PoolSize(1, 100, 100, 2 * GIB)),
    ],
)
def test_a_pool_starts_with_what_fits_and_may_grow_with_a_cluster(nodes, workers, size):
    assert plan_pool(nodes, 100, workers) == size


def test_a_shard_that_kills_its_worker_is_given_up(tmp_path):
    log = tmp_path / "tries"
    command = [sys.executable, "-c", DEADLY_JOB, log]
    result = subprocess.run(command, capture_output=True, text=True, timeout=400)
    assert "The workers failed at or after record 7 of a.jsonl" in result.stderr
    assert 1 < len(log.read_text()) <= 1 + MAX_RETRIES
