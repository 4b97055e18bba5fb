"""Where results go: standard output, one file, or a file for each input."""

import json
import shutil
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from spacy_coref.batch.inputs import Input, Inputs
from spacy_coref.batch.report import JobError, Report, printable
from spacy_coref.document import CorefError
from spacy_coref.formats import staging
from spacy_coref.formats.files import is_json
from spacy_coref.formats.jsonl.records import VERSION, VERSION_KEY
from spacy_coref.formats.staging import STANDARD_STREAM

# Either file shows that a folder holds results. The second is a Ray job's record of its settings.
_RESULTS_MARK, RAY_JOB = ".coref-results", ".coref-job.json"


@dataclass(frozen=True)
class Output:
    """One file, a folder with a file for each input, or else standard output."""

    file: Path | str | None = None
    folder: Path | str | None = None
    json: bool = False

    def __post_init__(self) -> None:
        if self.file is not None and self.folder is not None:
            raise CorefError("--output and --output-dir exclude each other. Give one of them.")
        if self.path != STANDARD_STREAM and self.path.is_dir():
            raise CorefError(f"{self.file} is a folder. Give --output the name of a file.")
        if self.folder is not None and Path(self.folder).is_file():
            raise CorefError(f"{self.folder} is a file. Give --output-dir the name of a folder.")

    @property
    def path(self) -> Path:
        """Where all results go, unless there is a folder."""
        return STANDARD_STREAM if self.file is None else Path(self.file)

    def find_inputs(self, inputs: Inputs, report: Report) -> list[Input]:
        """The inputs, without what an earlier run wrote to a subfolder of theirs."""
        if self.folder is None:
            return inputs.find(report)
        folder = Path(self.folder)
        has_results = any((folder / mark).exists() for mark in (_RESULTS_MARK, RAY_JOB))
        found = inputs.find(report, results=folder if has_results else None)
        # A subfolder with the user's own files in it is never taken for results.
        real = folder.resolve()
        is_inside = any(Path(path).resolve() in real.parents for path in inputs.paths)
        if (
            is_inside
            and not has_results
            and not any(real in s.path.resolve().parents for s in found)
        ):
            staging.check_writable(folder / _RESULTS_MARK)
            folder.mkdir(parents=True, exist_ok=True)
            (folder / _RESULTS_MARK).touch()
        return found

    def json_inputs(self, inputs: list[Input]) -> set[Input]:
        """The inputs whose results are JSON lines. One stream does not mix those with text."""
        records = {source for source in inputs if source.format == "records"}
        is_all = self.json or is_json(self.path) or (records and self.folder is None)
        return set(inputs) if is_all else records

    def plan(
        self, suffixes: Mapping[Input, str], *, also_read: Iterable[Path] = ()
    ) -> dict[Input, Path]:
        """Where each input's result is to go. In a folder, it gets the given suffix."""
        paths = dict.fromkeys(suffixes, self.path)
        if self.folder is not None:
            owners: dict[Path, Input] = {}
            for source, suffix in suffixes.items():
                paths[source] = path = self.folder / source.name.with_suffix(suffix)
                if not source.problem and (owner := owners.setdefault(path, source)) != source:
                    raise CorefError(
                        f"{owner} and {source} would both go to {path}. Run them apart."
                    )
        written = {path for source, path in paths.items() if not source.problem}
        read = (source.path for source in suffixes if not source.problem)
        staging.check_outputs(sorted(written), [*read, *also_read])
        return paths


class Writer:
    """Results as they come. A file is named `NAME.partial` until it is put in place."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.is_stream = path == STANDARD_STREAM or staging.is_stream(path)
        self.draft: Path | None = None
        # Opened only once there is a result, so that a run that cannot start leaves nothing.
        self._file: IO[bytes] | None = None

    @property
    def is_terminal(self) -> bool:
        return self.path == STANDARD_STREAM and sys.stdout.isatty()

    def write(self, result: str | bytes) -> None:
        # As bytes, to keep line endings and UTF-8 whatever the platform and the locale.
        data = result if isinstance(result, bytes) else result.encode(errors="backslashreplace")
        try:
            file = sys.stdout.buffer if self.path == STANDARD_STREAM else self._opened()
            file.write(data)
            file.flush()
        except BrokenPipeError:
            raise
        except OSError as error:
            name = "standard output" if self.path == STANDARD_STREAM else self.path
            raise JobError(
                f"Cannot write {name}: {error}. Make room, or write elsewhere."
            ) from None

    def close(self) -> None:
        if self._file:
            self._file.close()

    def put_in_place(self) -> None:
        if self.draft:
            staging.put_in_place(self.draft, self.path.resolve())
            self.draft = None

    def discard(self) -> None:
        if self.draft:
            self.draft.unlink()
            self.draft = None

    def _opened(self) -> IO[bytes]:
        if self._file is None and self.is_stream:
            self._file = self.path.open("ab")
        elif self._file is None:
            path = self.path.resolve() if self.path.is_symlink() else self.path
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = staging.partial_name(path)
            self._file, self.draft = draft.open("xb"), draft
            if path.exists():  # results for a private file are private from the start
                shutil.copymode(path, draft)
        return self._file


def json_line(record: dict[str, Any], **results: Any) -> str:
    fields = {**record, **results, VERSION_KEY: VERSION}
    return json.dumps(fields, ensure_ascii=False) + "\n"


def heading(name: str) -> str:
    return f"==> {printable(name)} <==\n"
