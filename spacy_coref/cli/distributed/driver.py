"""Handing shards to the workers, and writing their results in the order of the input."""

import logging
import pickle
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import typer

from spacy_coref.cli.distributed.connection import connected
from spacy_coref.cli.distributed.folder import Folder
from spacy_coref.cli.distributed.shards import Shard, plan_shards
from spacy_coref.cli.distributed.worker import Result, Work, Worker
from spacy_coref.cli.inputs import Input
from spacy_coref.cli.loading import LoadingError
from spacy_coref.cli.outputs import plan_output, printable
from spacy_coref.document import CorefError

_WORKER_BYTES = 2 * 2**30


def run_job(
    inputs: list[Input], work: Work, output: Path, address: str | None, n_workers: int | None
) -> None:
    inputs = _without_strays(inputs, output.resolve())
    plan_output({source: source.name.suffix for source in inputs}, None, output)
    if (name := work.model.pretrained) and Path(name).is_dir():
        # A cluster's workers have a working directory of their own.
        work = replace(work, model=replace(work.model, pretrained=str(Path(name).resolve())))
    folder, plans = Folder(output, work), {}
    for source in inputs:
        if folder.is_finished(source):
            _say(f"{source}: finished earlier")
            continue
        try:
            plans[source] = plan_shards(source, work.field)
        except (CorefError, OSError) as error:
            _say(f"Error: {error}")
    if plans:
        with connected(address) as ray:
            shards = [shard for plan in plans.values() for shard in plan]
            _write(plans, _results(ray, shards, work, n_workers), folder)
    rejects = [path for source in inputs if (path := folder.rejects(source)).exists()]
    for path in rejects:
        _say(f"Error: bad records are set aside in {path}")
    if rejects or not all(map(folder.is_finished, inputs)):
        raise typer.Exit(1)


def _without_strays(inputs: list[Input], output: Path) -> list[Input]:
    """An input folder may also hold a README, and this job's own output folder."""
    strays = {
        source
        for source in inputs
        if (source.format == "text" and source.path.is_file())
        or (output in (path := source.path.resolve()).parents and path != output / source.name)
    }
    if not strays or len(strays) == len(inputs):
        return inputs
    first = min(map(str, strays))
    _say(f"Note: skipped {len(strays)} text or output files, such as {first}.")
    return [source for source in inputs if source not in strays]


def _write(plans: dict[Input, list[Shard]], results: Iterator[Result], folder: Folder) -> None:
    for number, (source, shards) in enumerate(plans.items(), 1):
        own = islice(results, len(shards))
        try:
            folder.write(source, own)
            _say(f"{source}: finished ({number} of {len(plans)})")
        except LoadingError:
            raise
        except (CorefError, OSError) as error:
            _say(f"Error: {source}: {error}")
            deque(own, maxlen=0)


def _results(ray: Any, shards: list[Shard], work: Work, n_workers: int | None) -> Iterator[Result]:
    context = ray.data.DataContext.get_current()
    context.execution_options.preserve_order = True
    context.enable_progress_bars = False
    logging.getLogger("ray.data").setLevel(logging.ERROR)
    resources = ray.cluster_resources()
    n_cores = max(int(resources.get("CPU", 0)), 1)
    n_workers = n_workers or min(n_cores, max(int(resources["memory"] // _WORKER_BYTES), 1))
    n_workers = min(n_workers, len(shards))
    rows = [{"shard": pickle.dumps(shard)} for shard in shards]
    results = ray.data.from_items(rows, override_num_blocks=len(rows)).map(
        Worker,
        fn_constructor_args=(work,),
        compute=ray.data.ActorPoolStrategy(min_size=min(n_workers, n_cores), max_size=n_workers),
        num_cpus=1,
    )
    try:
        for row in results.iter_rows():
            yield pickle.loads(row["result"])
    except ray.exceptions.RayError as error:
        raise LoadingError(
            "The workers failed, perhaps for lack of memory. Finished files are kept: "
            f"run the command again, with fewer --workers. ({error})"
        ) from None


def _say(message: str) -> None:
    typer.echo(printable(message), err=True)
