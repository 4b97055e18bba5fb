"""A job's output folder, in which a file appears only when it is finished."""

import json
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from pyarrow import parquet

from spacy_coref.batch.fields import Resolve
from spacy_coref.batch.inputs import Input
from spacy_coref.batch.outputs import RAY_JOB
from spacy_coref.batch.ray.worker import Result, Work
from spacy_coref.document import CorefError
from spacy_coref.formats.markup import NONE
from spacy_coref.formats.staging import staged
from spacy_coref.rewriting.fitted import MIN_PROBABILITY
from spacy_coref.rewriting.options import Options

_FORMAT_VERSION = 1
# Arrow and Spark pass over names that start with a dot or an underscore.
_FINISHED, _REJECTED = ".coref-finished", "_rejected"


class JobFolder:
    def __init__(self, path: Path, work: Work) -> None:
        self.path = path
        self._job = path / RAY_JOB
        self._settings = settings = json.dumps(_describe(work), sort_keys=True)
        self._stamps: dict[Input, str] = {}
        if not self._job.exists() or not any(path.glob("[!._]*")):
            with staged(self._job) as draft:
                draft.write_text(settings, encoding="utf-8")
        elif self._job.read_text(encoding="utf-8") != settings:
            raise CorefError(
                f"{path} holds a job with other settings or weights: see its {RAY_JOB}. "
                "Give the same settings to go on with it, or choose another folder."
            )

    def is_finished(self, source: Input) -> bool:
        if not source.is_file:
            return False
        stamp, mark = self._stamp(source), self._mark(source)
        is_written = mark.exists() and (self.path / source.name).exists()
        return is_written and mark.read_text(encoding="utf-8") == stamp

    def rejects(self, source: Input) -> Path:
        return self.path / _REJECTED / f"{source.name}.rejected"

    def write(self, source: Input, results: Iterable[Result]) -> None:
        stamp, mark = self._stamp(source), self._mark(source)
        mark.unlink(missing_ok=True)
        path, rejects = self.path / source.name, self.rejects(source)
        with staged(path) as draft:
            if not self._write(draft, rejects, results) and rejects.exists() and path.exists():
                raise CorefError(f"every record is bad, so {path} stays as it was.")
        with staged(mark) as draft:
            draft.write_text(stamp, encoding="utf-8")
        with suppress(OSError):  # it holds rejects
            self.rejects(source).parent.rmdir()

    def _stamp(self, source: Input) -> str:
        """The input as it was when the job first looked, so that a later change shows next time."""
        if source not in self._stamps:
            self._stamps[source] = f"{_stamp(source.path)}\n{self._settings}"
        return self._stamps[source]

    def _mark(self, source: Input) -> Path:
        return self.path / _FINISHED / f"{source.name}.stamp"

    def _write(self, draft: Path, rejects: Path, results: Iterable[Result]) -> bool:
        """Returns whether any record was good."""
        has_records = False
        with ExitStack() as stack:
            set_aside = stack.enter_context(staged(rejects))
            rejects.unlink(missing_ok=True)
            file, writer = stack.enter_context(draft.open("wb")), None
            for result in results:
                if result.error:
                    raise result.error
                has_records |= len(result.output) > 0
                if isinstance(result.output, bytes):
                    file.write(result.output)
                else:
                    schema = result.output.schema
                    writer = writer or stack.enter_context(parquet.ParquetWriter(file, schema))
                    writer.write_table(result.output)
                if result.rejected:
                    with set_aside.open("a", encoding="utf-8") as rejected:
                        rejected.writelines(result.rejected)
        return has_records


def continued(path: Path, work: Work) -> Work:
    """The work, or its like with the first release's `min_probability` if a job here began so."""
    job = path / RAY_JOB
    if not isinstance(work.fields, Resolve) or not job.exists() or not any(path.glob("[!._]*")):
        return work
    options = work.fields.options
    earlier = replace(work, fields=Resolve({**options, "min_probability": 0.0}))
    is_default = Options(**options).min_probability == MIN_PROBABILITY
    began_so = job.read_text(encoding="utf-8") == json.dumps(_describe(earlier), sort_keys=True)
    return earlier if is_default and began_so else work


def _describe(work: Work) -> dict[str, Any]:
    """What decides the results. A job goes on only if this is the same, byte for byte."""
    options = {}
    if isinstance(work.fields, Resolve):
        options = asdict(Options(**work.fields.options))
        if not options["speakers"]:  # as in the jobs of the first release
            del options["speakers"]
    job = {
        "version": _FORMAT_VERSION,
        "command": type(work.fields).__name__,
        "fields": options,
        "field": work.field,
        "model": {key: own for key, own in asdict(work.model).items() if key != "cast_file"},
    }
    if work.model.files:
        job["cast_file"] = [_stamp(path) for path in work.model.files]
    if work.encoding:
        job["encoding"] = work.encoding
    if work.markup != NONE:
        job["markup"] = work.markup
    if (name := work.model.pretrained) and Path(name).is_dir():
        job["weights"] = [_stamp(path) for path in sorted(Path(name).rglob("*.safetensors"))]
    return job


def _stamp(path: Path) -> str:
    status = path.stat()
    return json.dumps([str(path.resolve()), status.st_size, status.st_mtime_ns])
