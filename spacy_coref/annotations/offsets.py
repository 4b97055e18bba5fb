"""Where a stored span is now.

`retokenize` leaves the token offsets in a span group as they were, and so points them at other
words. Their character offsets stay true. `Doc.from_docs` pours groups of one name together.
"""

import struct
import zlib
from bisect import bisect_right
from collections.abc import Iterable
from typing import Any, NamedTuple

import srsly
from spacy.tokens import Doc, SpanGroup

from spacy_coref.document import CorefError


class StoredSpan(NamedTuple):
    """A span as its group holds it. The fields are in the order of `SpanGroup.to_bytes`."""

    label: int
    start: int
    end: int
    start_char: int
    end_char: int


def stored_spans(group: SpanGroup) -> list[StoredSpan]:
    try:
        return [StoredSpan(s.label, s.start, s.end, s.start_char, s.end_char) for s in group]
    except IndexError:
        # A merge has left a span past the last token, and spaCy makes no Span of that.
        packed = srsly.msgpack_loads(group.to_bytes())["spans"]
        return [StoredSpan(*struct.unpack(">QQQllll", span)[2:]) for span in packed]


def locate(doc: Doc, span: StoredSpan, key: str, *, expand: bool = False) -> tuple[int, int]:
    """The token offsets of a span's characters. `expand` takes in any token that they cut."""
    start, end = span.start_char, span.end_char
    if start == end:
        return (min(span.start, len(doc)),) * 2
    found = doc.char_span(start, end, alignment_mode="expand" if expand else "strict")
    if found is None:
        raise CorefError(
            f"The mention {doc.text[start:end]!r} at character {start}, in doc.spans[{key!r}], "
            "has been merged into a longer token. Find the mentions after merging, for example "
            "with nlp.add_pipe('merge_entities', before='neural_coref')."
        )
    return found.start, found.end


def mark_extent(doc: Doc, prefix: str, *, has_clusters: bool) -> None:
    """Note which characters and tokens the clusters were made for.

    The key has the form of a span extension's, which is all that `Doc.from_docs` moves along with
    the text. A span group would show among the clusters, and a span's id would affect `==`.
    """
    for key in _extents(doc, prefix):
        del doc.user_data[key]
    if has_clusters:
        extent: Any = ("._.", f"{prefix}_extent", 0, doc[:].end_char)
        doc.user_data[extent] = _checksum(doc)


def has_same_tokens(doc: Doc, prefix: str) -> bool:
    """Whether the Doc is known not to have been retokenized since its clusters were set."""
    return any(doc.user_data[key] == _checksum(doc) for key in _extents(doc, prefix))


def refuse_joined(doc: Doc, prefix: str, keys: Iterable[str]) -> None:
    """Refuse a group that has mentions from several of the Docs that this one was made of."""
    edges = sorted(edge for key in _extents(doc, prefix) for edge in key[2:])
    if edges in ([], [0, doc[:].end_char]):
        return
    for key in keys:
        if len({bisect_right(edges, span.start_char) for span in stored_spans(doc.spans[key])}) > 1:
            raise CorefError(
                f"doc.spans[{key!r}] mixes unrelated clusters, because Doc.from_docs joins groups "
                "of the same name. Run the component on the joined Doc. To set clusters by hand "
                "instead, join with exclude=['spans', 'user_data']."
            )


def _extents(doc: Doc, prefix: str) -> list[Any]:
    start = ("._.", f"{prefix}_extent")
    return [key for key in doc.user_data if isinstance(key, tuple) and key[:2] == start]


def _checksum(doc: Doc) -> int:
    return zlib.crc32(doc.to_array("IDX").tobytes())
