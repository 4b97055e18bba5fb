"""Which files make up a corpus, and which format they are in."""

from pathlib import Path

from spacy_coref.document import CorefError

FORMATS = ("conll", "conllu", "jsonl", "e2e", "fastcoref", "brat", "spacy")
_KINDS_OF_JSONL = ("e2e", "fastcoref")
_BY_SUFFIX = {
    ".conll": "conll",
    ".conllu": "conllu",
    ".jsonl": "jsonl",
    ".jsonlines": "jsonl",
    ".ann": "brat",
    ".spacy": "spacy",
}
_BY_START = {
    (b"#begin document", b"# begin document"): "conll",
    (b"# newdoc", b"# global.", b"# sent_id"): "conllu",
    (b"{",): "jsonl",
}


def format_in_name(path: Path) -> str | None:
    suffix = path.suffix.lower()
    # OntoNotes has .gold_conll, .v4_auto_conll and so on.
    return "conll" if suffix.endswith("_conll") else _BY_SUFFIX.get(suffix)


def find_files(path: Path, format: str | None = None) -> tuple[str, list[Path]]:
    """The format of a file or a folder, and its files at any depth, sorted by path."""
    _check_name(format)
    if not path.exists():
        raise CorefError(f"{path} does not exist. Give the path of a corpus file or folder.")
    if not path.is_dir():
        format = format or format_in_name(path) or _format_in_content(path)
        if format is None:
            raise _unknown_format(path)
        return format, [path]
    wanted = "jsonl" if format in _KINDS_OF_JSONL else format
    found: dict[str, list[Path]] = {}
    for file in sorted(path.rglob("*")):
        is_hidden = any(part.startswith(".") for part in file.relative_to(path).parts)
        name = format_in_name(file)
        if name and wanted in (None, name) and not is_hidden and not file.is_dir():
            found.setdefault(name, []).append(file)
    if not found:
        suffixes = ", ".join(s for s, name in _BY_SUFFIX.items() if wanted in (None, name))
        raise CorefError(f"{path} has no corpus files. Their names should end in {suffixes}.")
    if len(found) > 1:
        raise CorefError(
            f"{path} has files in several formats: {', '.join(found)}. Name the format to read."
        )
    name, files = found.popitem()
    return format or name, files


def output_format(path: Path, format: str | None = None) -> str:
    """The format to write at `path`, if that would replace nothing but a file of that name."""
    _check_name(format)
    format = format or format_in_name(path)
    if format is None:
        raise _unknown_format(path)
    if format == "brat" and format_in_name(path) != "brat":
        if path.exists() and (not path.is_dir() or any(path.iterdir())):
            raise CorefError(f"{path} exists already. Write brat files to a new or empty folder.")
    elif path.is_dir():
        raise CorefError(f"{path} is a folder. Give the name of a file.")
    elif format == "brat" and path.with_suffix(".txt").exists() and not path.exists():
        raise CorefError(f"{path.with_suffix('.txt')} would be replaced. Choose another name.")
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
    if not path.is_file():  # a pipe can be read only once
        return None
    with path.open("rb") as file:
        start = file.read(4096).removeprefix(b"\xef\xbb\xbf").lstrip()
    return next((name for starts, name in _BY_START.items() if start.startswith(starts)), None)
