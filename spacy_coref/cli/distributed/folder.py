"""A job's output folder, in which a file appears only when it is finished."""

import json
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path

from pyarrow import parquet

from spacy_coref.cli.distributed.worker import Result, Work
from spacy_coref.cli.inputs import Input
from spacy_coref.document import CorefError
from spacy_coref.formats.staging import staged

_FORMAT_VERSION = 1
# Arrow and Spark pass over names that start with a dot or an underscore.
_JOB, _REJECTED = ".coref-job.json", "_rejected"


class Folder:
    def __init__(self, path: Path, work: Work) -> None:
        self.path = path
        self._job = path / _JOB
        job = {"version": _FORMAT_VERSION, "command": type(work.fields).__name__, **asdict(work)}
        settings = json.dumps(job, sort_keys=True)
        if not self._job.exists() or not any(path.glob("[!._]*")):
            with staged(self._job) as draft:
                draft.write_text(settings, encoding="utf-8")
        elif self._job.read_text(encoding="utf-8") != settings:
            raise CorefError(
                f"{path} holds a job with other settings: see its {_JOB}. "
                "Give the same settings to go on with it, or choose another folder."
            )

    def is_finished(self, source: Input) -> bool:
        """An output is out of date if its input, or this job, is newer."""
        paths = (self.path / source.name, source.path, self._job)
        if not all(path.is_file() for path in paths):
            return False
        output, *sources = (path.stat().st_mtime_ns for path in paths)
        return output >= max(sources)

    def rejects(self, source: Input) -> Path:
        return self.path / _REJECTED / f"{source.name}.rejected"

    def write(self, source: Input, results: Iterable[Result]) -> None:
        with staged(self.path / source.name) as draft, ExitStack() as stack:
            set_aside = stack.enter_context(staged(self.rejects(source)))
            self.rejects(source).unlink(missing_ok=True)
            file, writer = stack.enter_context(draft.open("wb")), None
            for result in results:
                if result.error:
                    raise result.error
                if isinstance(result.output, bytes):
                    file.write(result.output)
                else:
                    schema = result.output.schema
                    writer = writer or stack.enter_context(parquet.ParquetWriter(file, schema))
                    writer.write_table(result.output)
                if result.rejected:
                    with set_aside.open("a", encoding="utf-8") as rejected:
                        rejected.writelines(result.rejected)
