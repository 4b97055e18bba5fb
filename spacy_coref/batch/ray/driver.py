"""Handing shards to the workers, and writing their results in the order of the input."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from spacy_coref.batch.inputs import Input
from spacy_coref.batch.outputs import RAY_JOB, Output
from spacy_coref.batch.ray import Workers
from spacy_coref.batch.ray.connection import connected
from spacy_coref.batch.ray.job_folder import JobFolder, continued
from spacy_coref.batch.ray.pool import map_shards
from spacy_coref.batch.ray.shards import Shard, plan_shards
from spacy_coref.batch.ray.worker import Result, Work, Worker
from spacy_coref.batch.report import JobError, Report
from spacy_coref.document import CorefError


def run_job(
    sources: list[Input], output: Output, work: Work, workers: Workers, report: Report
) -> None:
    assert output.folder is not None
    sources = _without_strays(sources, Path(output.folder).resolve(), report)
    output.plan({source: source.name.suffix for source in sources})
    name = work.model.pretrained
    cast_file = next((str(path.resolve()) for path in work.model.files), None)
    # A cluster's workers have a working directory of their own.
    name = str(Path(name).resolve()) if name and Path(name).is_dir() else name
    work = replace(work, model=replace(work.model, pretrained=name, cast_file=cast_file))
    work = continued(Path(output.folder), work)
    folder, plans = JobFolder(Path(output.folder), work), {}
    for source in sources:
        if folder.is_finished(source):
            report.say(f"{source}: finished earlier")
            continue
        try:
            plans[source] = plan_shards(source)
        except (CorefError, OSError) as error:
            report.error(error)
    if plans:
        with connected(workers.address) as ray:
            shards = [shard for plan in plans.values() for shard in plan]
            _write(plans, map_shards(ray, shards, Worker, work, workers), folder, report)
    for path in filter(Path.exists, map(folder.rejects, sources)):
        report.error(f"bad records are set aside in {path}")


def _without_strays(sources: list[Input], output: Path, report: Report) -> list[Input]:
    """The inputs may also hold a README and, from a pattern such as posts/*, the job's results."""
    has_run = (output / RAY_JOB).exists()
    strays = {
        source
        for source in sources
        if (source.format == "text" and source.is_file)
        or (has_run and output in source.path.resolve().parents)
    }
    if not strays or len(strays) == len(sources):
        return sources
    report.note(f"skipped {len(strays)} text or output files, such as {min(map(str, strays))}.")
    return [source for source in sources if source not in strays]


def _write(
    plans: dict[Input, list[Shard]], results: Iterator[Result], folder: JobFolder, report: Report
) -> None:
    for number, (source, shards) in enumerate(plans.items(), 1):
        own = islice(results, len(shards))
        try:
            folder.write(source, own)
            report.say(f"{source}: finished ({number} of {len(plans)})")
        except JobError:
            raise
        except (CorefError, OSError) as error:
            report.error(f"{source}: {error}")
            deque(own, maxlen=0)
