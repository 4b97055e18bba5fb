"""The files that a command's arguments stand for, and the format of each."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, TextIO

import typer

from spacy_coref.document import CorefError
from spacy_coref.formats.files import FORMATS, format_in_name

STDIN = Path("-")
TEXT_SUFFIXES = (".txt", ".text", ".md")
MAX_LINE_CHARACTERS = 200_000_000
MAX_BLANK_LINES = 100  # that standard input may start with and still be taken for JSON lines
_JSON_START = re.compile(r'\s*(\[|(```|//|#).*\n)?\s*\{\s*"')
# Line endings are kept as they are. Bad bytes are let through, to be reported with their line.
_DECODING: dict[str, Any] = {"encoding": "utf-8-sig", "errors": "surrogateescape", "newline": ""}

InputsArgument = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="INPUT",
        help="Text files, JSON lines, corpus files, folders, or - for standard input.",
        readable=False,  # reported later, as one bad file among the others
        show_default=False,
    ),
]
FormatOption = Annotated[
    str | None,
    typer.Option(help=f"text, {', '.join(FORMATS)}. By default it follows from the extension."),
]


@dataclass(frozen=True)
class Input:
    path: Path
    format: str  # "text", "records" (JSON lines of raw texts), "parquet" or a corpus format
    name: Path  # where its result goes in an output folder
    head: tuple[str, ...] = ()  # the lines of standard input that were read to tell its format

    def __str__(self) -> str:
        return "standard input" if self.path == STDIN else str(self.path)

    @property
    def is_corpus(self) -> bool:
        return self.format in FORMATS

    @property
    def text_suffix(self) -> str:
        return self.name.suffix if self.format == "text" else ".txt"

    @property
    def size(self) -> int:
        return self.path.stat().st_size if self.path.is_file() else 0

    @contextmanager
    def open(self) -> Iterator[TextIO]:
        if self.path == STDIN:
            yield sys.stdin
            return
        if not self.path.exists():
            raise CorefError(f"{self} does not exist. Give a file, a folder or - (standard input).")
        with self.path.open(**_DECODING) as file:
            yield file


def find_inputs(paths: list[Path] | None, format: str | None) -> list[Input]:
    """The inputs in the order given, with a folder's files, at any depth, sorted by path."""
    if format not in (None, "text", *FORMATS):
        raise CorefError(f"There is no format {format!r}. Choose from text, {', '.join(FORMATS)}.")
    if not paths and sys.stdin.isatty():
        raise CorefError("There is no input. Give a file or a folder, or pipe text in.")
    inputs = []
    for path in dict.fromkeys(paths or [STDIN]):
        if path == STDIN:
            inputs.append(_standard_input(format))
        elif path.is_dir():
            inputs += _folder(path, format)
        else:
            inputs.append(_file(path, format or _format_in_name(path) or "text", Path(path.name)))
    return inputs


def first_record(path: Path) -> dict[str, Any]:
    """Empty if it cannot be read, which the reader of the whole file will explain."""
    if path == STDIN or not path.is_file():  # a pipe can be read only once
        return {}
    try:
        with path.open(**_DECODING) as file:
            lines = iter(lambda: file.readline(MAX_LINE_CHARACTERS), "")
            record = json.loads(next(filter(str.strip, lines), ""))
    except (OSError, ValueError, RecursionError):
        return {}
    return record if isinstance(record, dict) else {}


def _standard_input(format: str | None) -> Input:
    if format not in (None, "text", "jsonl"):
        raise CorefError(f"Standard input takes text or JSON lines. Give {format} data as a file.")
    sys.stdin.reconfigure(**_DECODING)  # type: ignore[union-attr]
    head = [sys.stdin.readline(MAX_LINE_CHARACTERS)]
    while head[-1].isspace() and len(head) < MAX_BLANK_LINES:
        head.append(sys.stdin.readline(MAX_LINE_CHARACTERS))
    # An array, or records under a fence or a comment, would be rewritten as if it were prose.
    if re.match(r"\s*(\[\s*$|\{\s*$|```|//|#)", head[-1]):
        head += [sys.stdin.readline(MAX_LINE_CHARACTERS) for _ in range(2)]
    if format == "jsonl" or (format is None and _JSON_START.match("".join(head))):
        return Input(STDIN, "records", Path("stdin.jsonl"), tuple(head))
    return Input(STDIN, "text", Path("stdin.txt"), tuple(head))


def _folder(folder: Path, format: str | None) -> list[Input]:
    names = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if not path.is_dir())
    wanted = "jsonl" if format in ("e2e", "fastcoref") else format
    inputs, skipped = [], []
    for name in names:
        path, found = folder / name, _format_in_name(name)
        is_brat_text = found == "text" and path.with_suffix(".ann").exists() and format != "text"
        if is_brat_text or any(part.startswith(".") for part in name.parts):
            continue
        if found and wanted in (None, found):
            inputs.append(_file(path, format or found, name))
        else:
            skipped.append(name)
    if skipped:
        message = f"{folder}: skipped {len(skipped)} of another type, such as {skipped[0]}."
        typer.echo(f"Note: {message} Name a file to have it read.", err=True)
    # An empty folder stays in the list, to be reported like any other bad input.
    return inputs or [Input(folder, "text", Path(folder.name))]


def _format_in_name(path: Path) -> str | None:
    if path.suffix.lower() in (".json", ".ndjson"):
        return "jsonl"
    if path.suffix.lower() == ".parquet":
        return "parquet"
    return "text" if path.suffix.lower() in TEXT_SUFFIXES else format_in_name(path)


def _file(path: Path, format: str, name: Path) -> Input:
    if format == "fastcoref" or (format == "jsonl" and not _is_tokenised(first_record(path))):
        format = "records"
    return Input(path, format, name)


def _is_tokenised(record: dict[str, Any]) -> bool:
    has_tokens = any(isinstance(record.get(key), list) for key in ("sentences", "tokens"))
    return has_tokens and "text" not in record
