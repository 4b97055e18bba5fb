"""Which files make up a corpus, and which format they are in."""

import json
import os
import re
import stat
from collections import deque
from contextlib import suppress
from itertools import product
from pathlib import Path

from spacy_coref.document import MAX_CHARACTERS, CorefError
from spacy_coref.formats.source import Source

TOOL_FORMATS = ("webanno", "xmi", "label-studio", "prodigy")
FORMATS = ("conll", "conllu", "jsonl", "e2e", "fastcoref", "brat", "spacy", *TOOL_FORMATS)
# These have a file for each document.
FOLDER_FORMATS = ("brat", "webanno")
_KINDS_OF_JSONL = ("e2e", "fastcoref")
_BY_SUFFIX = {
    ".conll": "conll",
    ".conllu": "conllu",
    ".jsonl": "jsonl",
    ".jsonlines": "jsonl",
    ".ann": "brat",
    ".spacy": "spacy",
    ".tsv": "webanno",
    ".xmi": "xmi",
}
_SUFFIX_OF = {"label-studio": ".json", "prodigy": ".jsonl"}
_TASKS = re.compile(
    r'\[\s*\{.*"(data"\s*:\s*\{|(annotations|predictions|annotation_id)"\s*:)', re.S
)
_BY_START = {
    ("#begin document", "# begin document"): "conll",
    ("# newdoc", "# global.", "# sent_id"): "conllu",
    ("#FORMAT=WebAnno",): "webanno",
    ("{",): "jsonl",
}


def format_in_name(path: Path) -> str | None:
    suffix = ".xmi" if path.name.lower().endswith(".xmi.gz") else path.suffix.lower()
    # OntoNotes has .gold_conll, .v4_auto_conll and so on.
    return "conll" if suffix.endswith("_conll") else _BY_SUFFIX.get(suffix)


def format_of(path: Path) -> str | None:
    """The format of a file to read. A tool's may share its suffix with other files."""
    format = format_in_name(path)
    if format == "webanno":
        return format if _start(path).startswith("#FORMAT=WebAnno") else None
    if path.suffix.lower() == ".json" and _TASKS.match(_start(path)):
        return "label-studio"
    return "prodigy" if format == "jsonl" and _is_prodigy(path) else format


def has_format(path: Path, format: str) -> bool:
    """Whether a file in a folder is one to read, where the format is named."""
    if format in ("jsonl", "prodigy", *_KINDS_OF_JSONL):
        return format_in_name(path) == "jsonl"
    return format_of(path) == format


def is_json(path: Path) -> bool:
    """`.json` and `.ndjson` count where a file is named, but not in a corpus folder."""
    return format_in_name(path) == "jsonl" or path.suffix.lower() in (".json", ".ndjson")


def brat_text(path: Path) -> Path:
    """The text that belongs beside an `.ann` file. Its suffix may be in any case."""
    paths = [path.with_suffix("".join(letters)) for letters in product(".", "tT", "xX", "tT")]
    return next(filter(os.path.exists, paths), paths[0])


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (Path.is_dir raises without permission)


def walk(folder: Path, *, skip: Path | None = None) -> list[Path]:
    """The files at any depth but for hidden ones, sorted by path. Links are followed.

    A folder that cannot be listed is in the result itself, for `check_file` to explain.
    """
    found, pending = [], deque([folder])
    seen = {skip.resolve()} - {folder.resolve()} if skip else set()
    while pending:
        current = pending.popleft()
        try:
            if (real := current.resolve()) in seen:
                continue
            seen.add(real)
            entries = sorted(path for path in current.iterdir() if not path.name.startswith("."))
        except OSError:
            found.append(current)
            continue
        for path in entries:
            if not is_folder(path):
                found.append(path)
            elif path.is_symlink():  # last, so that a folder is found under its own name
                pending.append(path)
            else:
                pending.appendleft(path)
    return sorted(found)


def may_hide_files(path: Path) -> bool:
    """Whether an entry of `walk` is, or may be, a folder that could not be read."""
    return is_folder(path) or not (path.suffix or os.path.exists(path))  # noqa: PTH110


def check_file(path: Path) -> None:
    """Refuse an entry of `walk` that is no regular file. A pipe there would be waited for."""
    try:
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            os.scandir(path).close()
    except OSError as error:
        raise CorefError(f"{path} cannot be read: {error.strerror}. Mend or move it.") from None
    if not stat.S_ISREG(mode):
        raise CorefError(f"{path} is a pipe or a device. Move it, or name it on its own.")


def find_files(path: Path, format: str | None = None) -> tuple[str, list[Path]]:
    """The format of a file or a folder, and its files at any depth, sorted by path."""
    _check_name(format)
    if not path.exists():
        raise CorefError(f"{path} does not exist. Give the path of a corpus file or folder.")
    if not path.is_dir():
        format = format or format_of(path) or _format_in_content(path)
        if format is None and _is_empty(path):
            raise CorefError(f"{path} holds no documents. Export or write it again.")
        if format is None:
            raise _unknown_format(path)
        return format, [path]
    wanted = "jsonl" if format in _KINDS_OF_JSONL else format
    found: dict[str, list[Path]] = {}
    for file in walk(path):
        if may_hide_files(file):
            check_file(file)
        elif name := (format if has_format(file, format) else None) if format else format_of(file):
            check_file(file)
            found.setdefault(name, []).append(file)
    if not found:
        suffixes = ", ".join(s for s, name in _BY_SUFFIX.items() if wanted in (None, name))
        suffixes = _SUFFIX_OF.get(format or "", suffixes)
        raise CorefError(f"{path} has no corpus files. Their names should end in {suffixes}.")
    if len(found) > 1:
        raise CorefError(
            f"{path} has files in several formats: {', '.join(found)}. Name the format to read."
        )
    return found.popitem()


def output_format(path: Path, format: str | None = None) -> str:
    """The format to write at `path`, if that would replace nothing but a file of that name."""
    _check_name(format)
    format = format or format_in_name(path) or ("jsonl" if is_json(path) else None)
    if format is None:
        raise _unknown_format(path)
    if format == "xmi":
        raise CorefError("XMI is read, but not written. For INCEpTION, write the format webanno.")
    if format in FOLDER_FORMATS and format_in_name(path) != format:
        if path.exists() and (not path.is_dir() or any(path.iterdir())):
            raise CorefError(
                f"{path} exists already. Write {format} files to a new or empty folder."
            )
    elif path.is_dir():
        raise CorefError(f"{path} is a folder. Give the name of a file.")
    elif format == "brat" and brat_text(path).exists() and not path.exists():
        raise CorefError(f"{brat_text(path)} would be replaced. Choose another name.")
    return format


def _check_name(format: str | None) -> None:
    if format is not None and format not in FORMATS:
        raise CorefError(f"There is no format {format!r}. Choose from {', '.join(FORMATS)}.")


def _unknown_format(path: Path) -> CorefError:
    return CorefError(
        f"The format of {path} does not follow from its name. "
        f"Name the format, one of {', '.join(FORMATS)}."
    )


def _format_in_content(path: Path) -> str | None:
    """For names such as `dev.key` and `dev.response`, which scorers use for any format."""
    start = _start(path)
    if _TASKS.match(start):
        return "label-studio"
    format = next((name for starts, name in _BY_START.items() if start.startswith(starts)), None)
    return "prodigy" if format == "jsonl" and _is_prodigy(path) else format


def _is_empty(path: Path) -> bool:
    return path.is_file() and (not path.stat().st_size or _start(path).split() == ["[]"])


def _is_prodigy(path: Path) -> bool:
    with suppress(ValueError, RecursionError):
        record = json.loads(re.split("[\r\n]", _start(path, whole_line=True), maxsplit=1)[0])
        if isinstance(record, dict) and not record.keys() & {"clusters", "predicted_clusters"}:
            return "_view_id" in record or record.keys() >= {"text", "spans", "relations"}
    return False


def _start(path: Path, *, whole_line: bool = False) -> str:
    """Nothing of a pipe, which can be read only once, or of a file whose reader will complain."""
    with suppress(OSError):
        if path.is_file():
            with Source(path).open() as file:
                start = file.read(65_536) + (
                    file.readline(20 * MAX_CHARACTERS) if whole_line else ""
                )
            return start.removeprefix("\ufeff").lstrip()
    return ""
