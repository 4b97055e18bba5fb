"""Documents as brat files, with each mention linked to the one before it."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import count, pairwise
from pathlib import Path

from spacy_coref.document import Document, Mention
from spacy_coref.formats.brat.annotations import read_annotations
from spacy_coref.formats.brat.reader import read_text
from spacy_coref.formats.characters import count_lost_words, fragments_of
from spacy_coref.formats.losses import Feature, Losses, count_lost, without_zeros
from spacy_coref.formats.naming import file_for_each
from spacy_coref.formats.selection import PLAIN_LABEL, SPLIT_RELATION
from spacy_coref.formats.source import Source
from spacy_coref.formats.spacing import text_of, word_offsets

_LOST = set(Feature) - {Feature.ATTRIBUTES, Feature.PARTS, Feature.SPACING}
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
    labels = {PLAIN_LABEL}
    for document, file in file_for_each(documents, path, ".ann", losses):
        _write_pair(document, file, losses)
        labels.update(_label(m) for cluster in document.clusters for m in cluster.mentions)
    if not path.is_dir():
        return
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
