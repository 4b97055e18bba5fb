"""The files of a format that has one for each document."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy_coref.document import CorefError, Document
from spacy_coref.formats.losses import Losses

RENAMED = "names of documents (the file's name stands for each)"


def file_for_each(
    documents: Iterable[Document], path: Path, suffix: str, losses: Losses
) -> Iterator[tuple[Document, Path]]:
    """`path` is the one file if it has the suffix, and otherwise a folder to make."""
    if path.suffix.lower() == suffix:
        documents = iter(documents)
        document = next(documents, None)
        if document is None or next(documents, None):
            raise CorefError(
                f"{path.name} can hold exactly one document. Write to a folder, "
                "and name the format with --to."
            )
        losses[RENAMED] += document.name != path.stem
        yield document, path
        return
    path.mkdir()
    taken: set[str] = set()
    for document in documents:
        name = _file_name(document.name, taken)
        losses[RENAMED] += name != document.name
        (file := path / f"{name}{suffix}").parent.mkdir(parents=True, exist_ok=True)
        yield document, file


def name_in(corpus: Path, file: Path) -> str:
    """The name of the document in a file of the corpus, which may be that file itself."""
    name = file.relative_to(file.parent if file == corpus else corpus)
    name = name.with_suffix("") if name.suffix.lower() == ".gz" else name
    return name.with_suffix("").as_posix()


def _file_name(name: str, taken: set[str]) -> str:
    """A path that stays inside the folder, and is valid and unique on any file system."""
    parts = (re.sub(r'^\.|[\\:*?"<>|\x00-\x1f]', "_", part) for part in name.split("/") if part)
    stem = "/".join(part.encode()[:200].decode(errors="ignore") for part in parts) or "document"
    name = stem if stem.casefold() not in taken else f"{stem}_{len(taken)}"
    while name.casefold() in taken:
        name += "_"
    taken.add(name.casefold())
    return name
