"""Which files make up a corpus, and which format they are in."""

from pathlib import Path

from spacy_coref.document import CorefError

FORMATS = ("conll", "conllu", "jsonl", "brat", "spacy")
_BY_SUFFIX = {
    ".conll": "conll",
    ".conllu": "conllu",
    ".jsonl": "jsonl",
    ".jsonlines": "jsonl",
    ".ann": "brat",
    ".spacy": "spacy",
}


def format_in_name(path: Path) -> str | None:
    suffix = path.suffix.lower()
    # OntoNotes has .gold_conll, .v4_auto_conll and so on.
    return "conll" if suffix.endswith("_conll") else _BY_SUFFIX.get(suffix)


def check_format(format: str) -> str:
    if format not in FORMATS:
        raise CorefError(f"There is no format {format!r}. Choose from {', '.join(FORMATS)}.")
    return format


def find_files(path: Path, format: str | None = None) -> tuple[str, list[Path]]:
    """The format of a file or a folder, and its files at any depth, sorted by path."""
    if format is not None:
        check_format(format)
    if not path.exists():
        raise CorefError(f"{path} does not exist. Give the path of a corpus file or folder.")
    if not path.is_dir():
        return format or format_in_name(path) or _format_in_content(path), [path]
    found: dict[str, list[Path]] = {}
    for file in sorted(path.rglob("*")):
        hidden = any(part.startswith(".") for part in file.relative_to(path).parts)
        if (
            (name := format_in_name(file))
            and format in (None, name)
            and not hidden
            and file.is_file()
        ):
            found.setdefault(name, []).append(file)
    if not found:
        suffixes = ", ".join(s for s, name in _BY_SUFFIX.items() if format in (None, name))
        raise CorefError(f"{path} has no corpus files. Their names should end in {suffixes}.")
    if len(found) > 1:
        raise CorefError(
            f"{path} has files in several formats: {', '.join(found)}. Name the format to read."
        )
    return found.popitem()


def _format_in_content(path: Path) -> str:
    """For names such as `dev.key` and `dev.response`, which scorers use for any format."""
    start = b""
    if path.is_file():  # a pipe can be read only once
        with path.open("rb") as file:
            start = file.read(4096).removeprefix(b"\xef\xbb\xbf").lstrip()
    if start.startswith((b"#begin document", b"# begin document")):
        return "conll"
    if start.startswith((b"# newdoc", b"# global.", b"# sent_id")):
        return "conllu"
    if start.startswith(b"{"):
        return "jsonl"
    raise CorefError(
        f"The format of {path} does not follow from its name. "
        f"Name the format, one of {', '.join(FORMATS)}."
    )
