"""Documents as brat files, with each mention linked to the one before it."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import count, pairwise
from pathlib import Path

from spacy_coref.document import CorefError, Document, Mention
from spacy_coref.formats.brat.annotations import SPLIT_RELATION, read_annotations
from spacy_coref.formats.brat.reader import PLAIN_LABEL, read_text
from spacy_coref.formats.characters import count_lost_words, fragments_of
from spacy_coref.formats.losses import Feature, Losses, count_lost, without_zeros
from spacy_coref.formats.source import Source
from spacy_coref.formats.spacing import text_of, word_offsets

_LOST = set(Feature) - {Feature.ATTRIBUTES, Feature.PARTS, Feature.SPACING}
_RENAMED = "names of documents (the file's name stands for each)"
# brat wants a span that crosses lines in fragments.
_FRAGMENT = re.compile(r"\S+(?: +\S+)*")
_CONFIGURATION = """\
[entities]
{labels}

[relations]
Coreference\tArg1:<ENTITY>, Arg2:<ENTITY>
{split}\tArg1:<ENTITY>, Arg2:<ENTITY>
<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>

[events]

[attributes]
"""


def write_brat(documents: Iterable[Document], path: Path, losses: Losses) -> None:
    """To one `.ann` file and its text, or else to a folder that brat can open."""
    if path.suffix.lower() == ".ann":
        documents = iter(documents)
        document = next(documents, None)
        if document is None or next(documents, None):
            raise CorefError(
                f"{path.name} can hold exactly one document. Write to a folder, in the brat format."
            )
        losses[_RENAMED] += document.name != path.stem
        _write_pair(document, path, losses)
        return
    path.mkdir()
    labels = {PLAIN_LABEL}
    taken: set[str] = set()
    for document in documents:
        name = _file_name(document.name, taken)
        losses[_RENAMED] += name != document.name
        _write_pair(document, path / f"{name}.ann", losses)
        labels.update(_label(m) for cluster in document.clusters for m in cluster.mentions)
    configuration = _CONFIGURATION.format(labels="\n".join(sorted(labels)), split=SPLIT_RELATION)
    (path / "annotation.conf").write_text(configuration, encoding="utf-8")


def replace_brat(
    source: Source, document_for: Callable[[str], Document], losses: Losses
) -> Iterator[str]:
    """The lines of a new `.ann` file for the same text, which `document_for` takes."""
    document = document_for(read_text(source, read_annotations(source)))
    return _lines(without_zeros(document, losses))


def _write_pair(document: Document, path: Path, losses: Losses) -> None:
    count_lost(document, _LOST, losses)
    document = without_zeros(document, losses)
    count_lost_words(document, losses)
    for mention in (mention for cluster in document.clusters for mention in cluster.mentions):
        kept = {("etype", _label(mention))}
        losses[Feature.ATTRIBUTES.label] += len(set(mention.attributes) - kept)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".txt").write_bytes(text_of(document).encode())
    path.write_bytes("".join(f"{line}\n" for line in _lines(document)).encode())


def _lines(document: Document) -> Iterator[str]:
    text, offsets = text_of(document), word_offsets(document)
    numbers = count(1)
    ids: dict[str, list[str]] = {}
    for cluster in document.clusters:
        ids[cluster.id] = [f"T{next(numbers)}" for _ in cluster.mentions]
        for span_id, mention in zip(ids[cluster.id], cluster.mentions, strict=True):
            runs = fragments_of(mention, offsets)
            found = [match for run in runs for match in _FRAGMENT.finditer(text, *run)]
            places = ";".join(f"{match.start()} {match.end()}" for match in found)
            yield f"{span_id}\t{_label(mention)} {places}\t{' '.join(match[0] for match in found)}"
    numbers = count(1)
    for cluster in document.clusters:
        for earlier, later in pairwise(ids[cluster.id]):
            yield f"R{next(numbers)}\tCoreference Arg1:{later} Arg2:{earlier}"
        for part in cluster.parts:
            whole = ids[cluster.id][0]
            yield f"R{next(numbers)}\t{SPLIT_RELATION} Arg1:{whole} Arg2:{ids[part][0]}"


def _label(mention: Mention) -> str:
    return re.sub(r"[^\w-]", "_", dict(mention.attributes).get("etype", "")) or PLAIN_LABEL


def _file_name(name: str, taken: set[str]) -> str:
    """A path that stays inside the folder, and is valid and unique on any file system."""
    parts = (re.sub(r'^\.|[\\:*?"<>|\x00-\x1f]', "_", part) for part in name.split("/") if part)
    stem = "/".join(part.encode()[:200].decode(errors="ignore") for part in parts) or "document"
    name = stem if stem.casefold() not in taken else f"{stem}_{len(taken)}"
    while name.casefold() in taken:
        name += "_"
    taken.add(name.casefold())
    return name
