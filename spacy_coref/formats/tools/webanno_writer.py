"""A document as WebAnno TSV 3.3, in the chain layer that every INCEpTION project can import."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy_coref.document import Document
from spacy_coref.formats.losses import Feature, Losses
from spacy_coref.formats.naming import file_for_each
from spacy_coref.formats.selection import PLAIN_LABEL
from spacy_coref.formats.sentences import sentences_of
from spacy_coref.formats.spacing import text_of, word_offsets
from spacy_coref.formats.tools.annotation import label_of, simplified
from spacy_coref.formats.tools.offsets import to_units

_HEADER = """\
#FORMAT=WebAnno TSV 3.3
#T_CH=de.tudarmstadt.ukp.dkpro.core.api.coref.type.CoreferenceLink|referenceRelation|referenceType

"""
_IN_TEXT = str.maketrans({"\\": r"\\", "\t": r"\t", "\r": r"\r", "\f": r"\f", "\b": r"\b"})
_RESERVED = re.compile(r"[\[\]|_;*]|->")


def write_webanno(documents: Iterable[Document], path: Path, losses: Losses) -> None:
    for document, file in file_for_each(documents, path, ".tsv", losses):
        file.write_bytes(_text(document, losses).encode())


def _text(document: Document, losses: Losses) -> str:
    document = simplified(document, {Feature.SPACING, Feature.SENTENCES}, losses)
    return _HEADER + "".join(f"{line}\n" for line in _lines(document, losses))


def _lines(document: Document, losses: Losses) -> Iterator[str]:
    text, offsets = text_of(document), word_offsets(document)
    units, marks = to_units(text), _marks(document)
    done = 0
    for number, sentence in enumerate(sentences_of(document), 1):
        start, end = offsets[sentence[0]][0], offsets[sentence[-1]][1]
        refilled = ("\n" if done else "").ljust(start - done)[: start - done]
        losses["spaces between sentences (their lengths are kept)"] += text[done:start] != refilled
        done = end
        yield ""
        yield from (f"#Text={line.translate(_IN_TEXT)}" for line in text[start:end].split("\n"))
        for position, word in enumerate(sentence, 1):
            form = document.words[word].translate(_IN_TEXT).replace("\n", r"\n")
            cells = [
                f"{number}-{position}",
                "-".join(str(units(offset)) for offset in offsets[word]),
                _RESERVED.sub(r"\\\g<0>", form),
                *("|".join(column) or "_" for column in marks[word]),
            ]
            yield "\t".join(cells)
    losses["spaces at the end of a text"] += done < len(text)


def _marks(document: Document) -> list[tuple[list[str], list[str]]]:
    """For each word, the links and the types of the mentions that it is in."""
    marks: list[tuple[list[str], list[str]]] = [([], []) for _ in document.words]
    for chain, cluster in enumerate(document.clusters, 1):
        for place, mention in enumerate(cluster.mentions, 1):
            for links, types in marks[mention.start : mention.end]:
                links.append(f"*->{chain}-{place}")
                types.append(f"{label_of(mention).replace(PLAIN_LABEL, '*')}[{chain}]")
    return marks
