"""Where results go: standard output, one file, or a file for each input."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from spacy_coref.cli.inputs import STDIN, Input
from spacy_coref.document import CorefError
from spacy_coref.formats.files import format_in_name
from spacy_coref.formats.jsonl.records import VERSION, VERSION_KEY

OutputOption = Annotated[
    Path | None, typer.Option("--output", "-o", help="Write to this file, not to standard output.")
]
OutputDirOption = Annotated[
    Path | None, typer.Option(help="Write a file for each input, of the same name, in this folder.")
]
JsonOption = Annotated[
    bool, typer.Option("--json", help="Write JSON lines, as is done for JSON lines input.")
]


class Destination:
    """Opens a file only once there is a result for it, so that a failed run keeps the old one."""

    def __init__(self, paths: dict[Input, Path | None]) -> None:
        self.paths = paths
        self._begun: set[Path] = set()

    def is_terminal(self, source: Input) -> bool:
        return self.paths[source] is None and sys.stdout.isatty()

    def write(self, source: Input, result: str | bytes) -> None:
        # As bytes, to keep line endings and UTF-8 whatever the platform and the locale.
        data = result if isinstance(result, bytes) else result.encode(errors="backslashreplace")
        path = self.paths[source]
        if path is None:
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab" if path in self._begun else "wb") as file:
            file.write(data)
        self._begun.add(path)


def plan_output(
    suffixes: dict[Input, str],
    file: Path | None,
    folder: Path | None = None,
    *,
    also_read: Iterable[Path] = (),
) -> Destination:
    """Check where each input's result, a file with the given suffix, is to go."""
    if file is not None and folder is not None:
        raise CorefError("--output and --output-dir exclude each other. Give one of them.")
    if file is not None and file.is_dir():
        raise CorefError(f"{file} is a folder. Give --output the name of a file.")
    paths: dict[Input, Path | None] = dict.fromkeys(suffixes, None if file == STDIN else file)
    if folder is not None:
        owners: dict[Path, Input] = {}
        for source, suffix in suffixes.items():
            paths[source] = path = folder / source.name.with_suffix(suffix)
            if (owner := owners.setdefault(path, source)) != source:
                raise CorefError(f"{owner} and {source} would both go to {path}. Run them apart.")
    files = [*(source.path for source in suffixes), *also_read]
    brat_texts = [path.with_suffix(".txt") for path in files if format_in_name(path) == "brat"]
    read = {path.resolve() for path in files + brat_texts}
    for written in set(paths.values()):
        if written is not None and written.resolve() in read:
            raise CorefError(f"{written} is an input, and would be overwritten. Write elsewhere.")
    return Destination(paths)


def json_inputs(
    inputs: list[Input], *, asked: bool, file: Path | None, folder: Path | None
) -> set[Input]:
    """The inputs whose results are JSON lines. One stream does not mix those with plain text."""
    records = {source for source in inputs if source.format == "records"}
    named = file is not None and (format_in_name(file) == "jsonl" or file.suffix == ".json")
    return set(inputs) if asked or named or (records and folder is None) else records


def json_line(record: dict[str, Any], **results: Any) -> str:
    fields = {**record, **results, VERSION_KEY: VERSION}
    return json.dumps(fields, ensure_ascii=False) + "\n"


def printable(text: str) -> str:
    """On one line, and with nothing that a terminal would take for a command."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in " ".join(text.split()))


def heading(name: str) -> str:
    return f"==> {printable(name)} <==\n"
