"""The files that a job's paths stand for, and the format of each."""

import json
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from io import BufferedReader, TextIOWrapper
from itertools import chain, islice
from pathlib import Path
from typing import Any

from spacy_coref.batch.report import Report
from spacy_coref.document import CorefError
from spacy_coref.formats import files
from spacy_coref.formats.markup import NONE, SUFFIXES, check_markup, markup_in_name
from spacy_coref.formats.naming import name_in
from spacy_coref.formats.source import Source, decoded, find_codec
from spacy_coref.formats.staging import STANDARD_STREAM

TEXT_SUFFIXES = (".txt", ".text", *SUFFIXES)
MAX_LINE_CHARACTERS = 200_000_000
_MAX_LEADING_LINES = 100  # blank or bad ones, which are passed over to tell the format
_JSON_START = re.compile(r'\ufeff?\s*(\[|(```|//|#).*\n)?\s*\{\s*"')


@dataclass(frozen=True)
class Input:
    path: Path
    format: str  # "text", "records" (JSON lines of raw texts), "parquet" or a corpus format
    name: Path  # where its result goes in an output folder
    field: str
    encoding: str | None
    problem: str = ""  # why it cannot be read, which is reported when its turn comes
    stdin: TextIOWrapper | None = None
    head: tuple[str, ...] = ()  # the lines of standard input that were read to tell its format
    markup: str = NONE  # that of its texts

    def __str__(self) -> str:
        return "standard input" if self.stdin else str(self.path)

    @property
    def document_name(self) -> str:
        """For a file that is one document: its path in its folder, without the suffix."""
        return name_in(Path(), self.name)

    @property
    def is_corpus(self) -> bool:
        return self.format in files.FORMATS

    @property
    def is_file(self) -> bool:
        """Whether it can be read more than once, unlike a pipe."""
        return not self.problem and not self.stdin and self.path.is_file()

    @property
    def size(self) -> int:
        return self.path.stat().st_size if self.is_file else 0

    @contextmanager
    def open(self) -> Iterator[TextIOWrapper]:
        """What follows `head`."""
        if self.stdin is None:
            with Source(self.path, encoding=self.encoding).open() as file:
                yield file
            return
        try:
            yield self.stdin
        finally:
            self.stdin.detach()  # or it would close standard input

    def lines(self) -> Iterator[str]:
        with self.open() as file:
            yield from chain(self.head, iter(lambda: file.readline(MAX_LINE_CHARACTERS), ""))

    def first_record(self) -> dict[str, Any]:
        """Empty if there is none, which the reader of the whole file will explain."""
        with suppress(OSError):
            for line in islice(self.lines(), _MAX_LEADING_LINES) if self.is_file else ():
                with suppress(ValueError, RecursionError):
                    if isinstance(record := json.loads(line.removeprefix("\ufeff")), dict):
                        return record
        return {}


@dataclass(frozen=True)
class Inputs:
    """Files, folders, or "-" for standard input, and how to read them."""

    paths: Sequence[Path | str]
    format: str | None = None  # by default it follows from each file's name
    field: str = "text"  # where a JSON record has its text
    encoding: str | None = None  # for files that are neither UTF-8 nor marked
    markup: str | None = None  # by default it follows from each file's name

    def __post_init__(self) -> None:
        if isinstance(self.paths, str | Path):
            object.__setattr__(self, "paths", [self.paths])
        if self.format not in (None, "text", *files.FORMATS):
            choices = ", ".join(files.FORMATS)
            raise CorefError(f"There is no format {self.format!r}. Choose from text, {choices}.")
        if not self.paths:
            raise CorefError("There is no input. Give a file or a folder, or pipe text in.")
        find_codec(self.encoding)
        if self.markup is not None:
            check_markup(self.markup)

    def find(self, report: Report, *, results: Path | None = None) -> list[Input]:
        """In the order given, with a folder's files, at any depth, sorted by path.

        results: a subfolder to pass over, as it holds what an earlier run wrote
        """
        found = []
        for path in dict.fromkeys(map(Path, self.paths)):
            if path == STANDARD_STREAM:
                found.append(self._standard_input())
            elif files.is_folder(path):
                found += self._folder(path, report, results)
            else:
                format = self.format or _format_of(path) or "text"
                found.append(self._file(path, format, Path(path.name), _problem(path, named=True)))
        return [replace(one, markup=self.markup or markup_in_name(one.name)) for one in found]

    def _standard_input(self) -> Input:
        if self.format not in (None, "text", "jsonl"):
            raise CorefError(
                f"Standard input takes text or JSON lines. Give {self.format} data as a file."
            )
        binary: Any = sys.stdin.buffer
        stdin = decoded(
            binary if hasattr(binary, "peek") else BufferedReader(binary), self.encoding
        )
        head = [stdin.readline(MAX_LINE_CHARACTERS)]
        while head[-1] and not head[-1].lstrip("\ufeff").strip() and len(head) < _MAX_LEADING_LINES:
            head.append(stdin.readline(MAX_LINE_CHARACTERS))
        # An array, or records under a fence or a comment, would be rewritten as if it were prose.
        if re.match(r"\ufeff?\s*(\[\s*$|\{\s*$|```|//|#)", head[-1]):
            head += [stdin.readline(MAX_LINE_CHARACTERS) for _ in range(2)]
        is_json = self.format == "jsonl" or (not self.format and _JSON_START.match("".join(head)))
        format, name = ("records", "stdin.jsonl") if is_json else ("text", "stdin.txt")
        return Input(
            STANDARD_STREAM, format, Path(name), self.field, self.encoding, "", stdin, tuple(head)
        )

    def _folder(self, folder: Path, report: Report, results: Path | None) -> list[Input]:
        wanted = "jsonl" if self.format in ("e2e", "fastcoref", "prodigy") else self.format
        paths = files.walk(folder, skip=results)
        annotated = {path.with_suffix("") for path in paths if files.format_in_name(path) == "brat"}
        found, skipped = [], []
        for path in paths:
            name = path.relative_to(folder) if path != folder else Path(folder.name or "input")
            format = _format_of(path)
            if files.may_hide_files(path):
                found.append(self._file(path, "text", name, _problem(path)))
            elif format == "text" != self.format and path.with_suffix("") in annotated:
                continue  # it is read with its brat file
            elif format and wanted in (None, format):
                found.append(self._file(path, self.format or format, name, _problem(path)))
            else:
                skipped.append(name)
        if skipped:
            report.note(
                f"{folder}: skipped {len(skipped)} of another type, such as {skipped[0]}. "
                "Name a file to have it read."
            )
        problem = (
            f"{folder} has no files to read. Their names should end in "
            f"{', '.join(TEXT_SUFFIXES)}, .jsonl or the extension of a corpus format."
        )
        return found or [self._file(folder, "text", Path(folder.name or "input"), problem)]

    def _file(self, path: Path, format: str, name: Path, problem: str) -> Input:
        source = Input(path, format, name, self.field, self.encoding, problem)
        if format == "fastcoref" or (format == "jsonl" and not _has_tokens(source.first_record())):
            return Input(path, "records", name, self.field, self.encoding, problem)
        return source


def _problem(path: Path, *, named: bool = False) -> str:
    """A pipe is read only if it is named on its own."""
    try:
        if not named:
            files.check_file(path)
        elif not path.exists():
            return f"{path} does not exist. Give a file, a folder or - (standard input)."
    except (CorefError, OSError) as error:
        return str(error)
    return ""


def _format_of(path: Path) -> str | None:
    format = files.format_of(path)
    # Prodigy's tasks are records like any others, unless that format is asked for.
    if files.is_json(path) and format != "label-studio":
        return "jsonl"
    if path.suffix.lower() == ".parquet":
        return "parquet"
    return "text" if path.suffix.lower() in TEXT_SUFFIXES else format


def _has_tokens(record: dict[str, Any]) -> bool:
    has_tokens = any(isinstance(record.get(key), list) for key in ("sentences", "tokens"))
    return has_tokens and "text" not in record
