"""UIMA XMI from INCEpTION and CorefAnnotator.

The file does not hold its type system, so the types are told by the features that they have.
"""

import gzip
import zlib
from collections.abc import Iterator
from itertools import pairwise
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from spacy_coref.document import CorefError
from spacy_coref.formats.selection import SPLIT_RELATION
from spacy_coref.formats.source import Source
from spacy_coref.formats.tools.annotation import REMARKS, UNLABELLED, Annotation, Link, Span
from spacy_coref.formats.tools.offsets import from_units

_ID = "{http://www.omg.org/XMI}id"
_ENDS = ("Governor", "Dependent")
_NOT_LABELS = (_ID, "sofa", "begin", "end", "next", "referenceRelation", *_ENDS)
_NOT_LAYERS = ("Token", "Sentence", "DocumentMetaData", "DocumentAnnotation")
_PIECES = ("MentionSurface", "DetachedMentionPart")


def read_xmi(source: Source) -> Iterator[Annotation]:
    data = source.path.read_bytes()
    try:
        root = ElementTree.fromstring(gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data)
        annotation = _Cas(root).annotation()
    except (
        ElementTree.ParseError,
        OSError,
        EOFError,
        zlib.error,
        LookupError,
        ValueError,
    ) as error:
        problem = f"{error} is missing" if isinstance(error, KeyError) else error
        raise CorefError(
            f"{source.path} is not UIMA XMI, or is damaged ({problem}). "
            "Export it again as XMI with XML 1.0, and unpack it if it is a zip file."
        ) from None
    yield annotation


class _Cas:
    def __init__(self, root: Element) -> None:
        self._by_id = {element.get(_ID, ""): element for element in root}
        sofa = {e.get("sofaID"): e for e in root if _type(e) == "Sofa"}["_InitialView"]
        self._text = sofa.attrib["sofaString"]
        self._convert = from_units(self._text)
        own = (None, sofa.get(_ID))
        self._elements = {id_: e for id_, e in self._by_id.items() if e.get("sofa") in own}

    def annotation(self) -> Annotation:
        links = [*self._chains(), *self._relations(), *self._entities()]
        ends = {end for link in links for end in (link.source, link.target)}
        firsts = {element.get("first") for element in self._elements.values()}
        spans = {
            id_: self._span(element, is_mention=id_ in firsts)
            for id_, element in self._elements.items()
            if id_ in ends or _is_span(element)
        }
        for end in ends - spans.keys():
            raise KeyError(end)
        tokens, sentences = (
            [self._offsets(e) for e in self._elements.values() if _type(e) == name]
            for name in ("Token", "Sentence")
        )
        starts = [start for start, _ in sentences]
        return Annotation("", self._text, dict(spans.items()), links, tokens or None, starts)

    def _chains(self) -> Iterator[Link]:
        for id_, element in self._elements.items():
            if element.get("next", "0") != "0":
                label = element.get("referenceRelation") or UNLABELLED
                yield Link(id_, element.attrib["next"], (label,))

    def _relations(self) -> Iterator[Link]:
        for element in self._elements.values():
            if all(end in element.attrib for end in _ENDS):
                source, target = (element.attrib[end] for end in _ENDS)
                yield Link(source, target, (*_labels(element), _type(element)), implied=False)

    def _entities(self) -> Iterator[Link]:
        """CorefAnnotator's mentions point to an entity, and a group to its members."""
        mentions: dict[str, list[str]] = {}
        for id_, element in self._elements.items():
            if _has_entity(element):
                mentions.setdefault(element.attrib["Entity"], []).append(id_)
        for entity, own in mentions.items():
            yield from (Link(a, b) for a, b in pairwise(own))
            for member in self._references(self._by_id[entity], "Members"):
                if member in mentions:
                    yield Link(own[0], mentions[member][0], (SPLIT_RELATION,))

    def _span(self, element: Element, *, is_mention: bool) -> Span:
        if not _has_entity(element):
            label = next(_labels(element), "")
            return Span(_type(element), [self._offsets(element)], label, is_mention)
        # In CorefAnnotator 2, a mention has no offsets of its own.
        pieces = [self._by_id[id_] for id_ in self._references(element, "Surface")] or [element]
        pieces += [self._by_id[id_] for id_ in self._references(element, "Discontinuous")]
        return Span(_type(element), sorted(map(self._offsets, pieces)), is_mention=True)

    def _references(self, element: Element, feature: str) -> list[str]:
        """An array is written in place, or as an element of its own. 0 stands for nothing."""
        ids = [id_ for id_ in element.get(feature, "").split() if id_ != "0"]
        if len(ids) == 1 and _type(array := self._by_id[ids[0]]) == "FSArray":
            return self._references(array, "elements")
        return ids

    def _offsets(self, element: Element) -> tuple[int, int]:
        start, end = (self._convert(int(element.get(edge, 0))) for edge in ("begin", "end"))
        if not 0 <= start <= end <= len(self._text):
            raise ValueError(f"the {_type(element)} {element.get(_ID)} lies outside the text")
        return start, end


def _type(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _has_entity(element: Element) -> bool:
    return _type(element) == "Mention" and element.get("Entity", "").isdecimal()


def _is_span(element: Element) -> bool:
    is_other = _type(element) in (*_NOT_LAYERS, *_PIECES) or _ENDS[0] in element.attrib
    return _has_entity(element) or ("end" in element.attrib and not is_other)


def _labels(element: Element) -> Iterator[str]:
    names = (n for n in element.attrib if n not in _NOT_LABELS and n.lower() not in REMARKS)
    values = (element.attrib[name] for name in names)
    return (value for value in values if value not in ("", "true", "false"))
