"""What `evaluate` was given: which kind of test set, and whether the options suit it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from spacy_coref.annotations.corpora import read_to_score, require_mentions
from spacy_coref.document import CorefError, Document
from spacy_coref.formats.brackets import read_brackets
from spacy_coref.formats.files import format_of
from spacy_coref.formats.gap import read_gap
from spacy_coref.formats.selection import Selection
from spacy_coref.formats.winobias import read_winobias, winobias_files
from spacy_coref.metrics.pairing import index_by_name, warn_of_repeats

_KIND_BY_SUFFIX = {".tsv": "GAP", ".txt": "bracketed cases"}


def read_test_set(
    paths: Sequence[Path],
    format: str | None,
    encoding: str | None,
    selection: Selection | None = None,
) -> tuple[str, list[Any]]:
    """The kind of test set, and its documents or examples. A named format means a corpus."""
    if not paths:
        raise CorefError("There is nothing to evaluate on. Give a corpus file or folder.")
    source = str(paths[0]) if len(paths) == 1 else f"{paths[0]} and the other files"
    kinds = {"corpus" if format else _kind(path) for path in paths}
    if len(kinds) > 1:
        raise CorefError(f"The files are {' and '.join(sorted(kinds))}. Evaluate one at a time.")
    kind = kinds.pop()
    items: list[Any]
    if kind == "WinoBias":
        items = [item for file in _winobias_split(paths) for item in read_winobias(file, encoding)]
    elif kind == "GAP":
        items = [example for path in paths for example in read_gap(path, encoding)]
    elif kind == "bracketed cases":
        items = [case for path in paths for case in read_brackets(path, encoding)]
    else:
        items = _read_corpus(paths, format, encoding, selection)
        index_by_name(items, source)
        require_mentions(items, source)
        warn_of_repeats(items, source)
    if not items:
        raise CorefError(f"There is nothing to evaluate in {source}. Give a file with examples.")
    return kind, items


def refuse_options(kind: str, **given: bool) -> None:
    for name, is_given in given.items():
        if is_given:
            option = "--" + name.replace("_", "-")
            raise CorefError(f"{option} means nothing for {kind}. Leave it out.")


def _kind(path: Path) -> str:
    if not path.exists():
        raise CorefError(f"{path} does not exist. Give the path of a corpus file or folder.")
    if format_of(path) == "webanno":
        return "corpus"
    return (
        "WinoBias" if winobias_files(path) else _KIND_BY_SUFFIX.get(path.suffix.lower(), "corpus")
    )


def _winobias_split(paths: Sequence[Path]) -> list[Path]:
    files = [file for path in paths for file in winobias_files(path)]
    if len({file.suffix for file in files}) > 1 or len({file.name for file in files}) < len(files):
        raise CorefError(
            f"{files[0].parent} has more than one split or copy of WinoBias. "
            "Name the files of one, such as *_stereotyped_*.dev."
        )
    return files


def _read_corpus(
    paths: Sequence[Path], format: str | None, encoding: str | None, selection: Selection | None
) -> list[Document]:
    """Documents are numbered within each file if they have no names, so those may clash."""
    found = [
        (path, d)
        for path in paths
        for d in read_to_score(path, format, encoding=encoding, selection=selection)
    ]
    uses = Counter(document.name for _, document in found)
    return [replace(d, name=f"{path}:{d.name}") if uses[d.name] > 1 else d for path, d in found]
