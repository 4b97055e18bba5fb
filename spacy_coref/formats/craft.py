"""CRAFT (Cohen et al., 2017): biomedical articles, with coreference in Knowtator 2's XML.

As in the CRAFT shared task of 2019, only identity chains are read. An apposition in a chain
counts as its head phrase, and its other phrase is not linked to it.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

from spacy_coref.document import CorefError, Document
from spacy_coref.formats.characters import CharacterMention, document_from_text
from spacy_coref.formats.source import Source

_IDENTITY = "Coreferring strings"


def article_ids(corpus: Path | str, split: str) -> list[str]:
    """The PubMed ids in `train`, `dev` or `test`. `corpus` is the root of CRAFT's repository."""
    return Source(Path(corpus, f"articles/ids/craft-ids-{split}.txt")).text().split()


def read_craft(corpus: Path | str, article: str) -> Document:
    """Sentences are not marked, as CRAFT has them only in its treebank."""
    text = Source(Path(corpus, f"articles/txt/{article}.txt")).text()
    path = Path(corpus, f"coreference-annotation/knowtator-2/{article}.xml")
    try:
        # A chain may list a phrase both by itself and as the head of an apposition.
        members = sorted(set(_members(ElementTree.parse(path).getroot(), text)))
    except (ElementTree.ParseError, KeyError, ValueError) as error:
        raise CorefError(
            f"{path} is damaged, or is not about this text ({error}). Fetch CRAFT again."
        ) from None
    mentions = [CharacterMention(chain, fragments) for chain, fragments in members]
    return replace(document_from_text(article, text, mentions), scheme="craft")


def _members(
    root: ElementTree.Element, text: str
) -> Iterator[tuple[str, tuple[tuple[int, int], ...]]]:
    """Each mention's chain and fragments. A triple joins two vertices, which name annotations."""
    annotations = {element.attrib["id"]: element for element in root.iter("annotation")}
    vertices = {v.attrib["id"]: annotations[v.attrib["annotation"]] for v in root.iter("vertex")}
    for triple in root.iter("triple"):
        if triple.attrib["property"] == _IDENTITY:
            spans = vertices[triple.attrib["object"]].iter("span")
            yield triple.attrib["subject"], tuple(sorted(_offsets(span, text) for span in spans))


def _offsets(span: ElementTree.Element, text: str) -> tuple[int, int]:
    start, end = int(span.attrib["start"]), int(span.attrib["end"])
    if text[start:end] != span.text:
        raise ValueError(f"{span.text!r} is not at characters {start} to {end}")
    return start, end
