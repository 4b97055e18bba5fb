"""Finding the cluster of a token or a span without reading every span group again."""

from collections import defaultdict
from functools import cached_property
from itertools import islice
from typing import Any
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Span, Token

from spacy_coref.annotations.clusters import StoredCluster, cluster_keys, get_clusters
from spacy_coref.lang import get_language

# Up to this many tokens, reading the groups costs too little to be worth remembering.
SHORT_DOC = 1000
# How many of the newest groups a quick look checks.
QUICK_GROUPS = 200


class ClusterIndex:
    """A Doc's clusters by position. It holds plain offsets, so it never keeps the Doc alive."""

    def __init__(self, doc: Doc, prefix: str, clusters: list[StoredCluster] | None = None) -> None:
        """`clusters` are for a Doc that does not hold them."""
        self.clusters = get_clusters(doc, prefix) if clusters is None else clusters
        # For what others work out from these clusters. Nothing in it may refer to the Doc.
        self.memo: dict[Any, Any] = {}
        groups = ((key, doc.spans[key]) for key in cluster_keys(doc, prefix))
        self._groups = [(key, group) for key, group in groups if len(group)]
        self._token_starts = doc.to_array("IDX")

    def fits(self, doc: Doc, part: Token | Span | None = None) -> bool:
        """Whether the Doc still has the indexed tokens. Given a part, it looks only there."""
        starts = self._token_starts
        if len(doc) != len(starts):
            return False
        if part is None:
            return bool((doc.to_array("IDX") == starts).all())
        first, last = (part.i, part.i + 1) if isinstance(part, Token) else (part.start, part.end)
        return all(doc[i].idx == starts[i] for i in (first, last) if i < len(doc))

    def is_current(self, doc: Doc, number: int) -> bool:
        """Whether the Doc still has the group that this cluster was read from, at that size."""
        key, group = self._groups[number]
        return len(group) == len(self.clusters[number].spans) and doc.spans.get(key) is group

    @cached_property
    def starting_at(self) -> dict[int, list[tuple[int, int, int]]]:
        """For a token, the end, cluster and position in it of each mention that starts there."""
        found = defaultdict(list)
        for number, cluster in enumerate(self.clusters):
            for position, (start, end) in enumerate(cluster.spans):
                found[start].append((end, number, position))
        return {start: sorted(mentions) for start, mentions in found.items()}

    @cached_property
    def _covering(self) -> dict[int, list[tuple[int, int, int]]]:
        """For a token, the length, start and cluster of each mention around it, shortest first."""
        found = defaultdict(list)
        for number, cluster in enumerate(self.clusters):
            for start, end in cluster.spans:
                mention = (end - start, start, number)
                for token in range(start, end):
                    found[token].append(mention)
        return {token: sorted(mentions) for token, mentions in found.items()}

    def find(self, item: Token | Span) -> int | None:
        return self._find_token(item) if isinstance(item, Token) else self._find_span(item)

    def _find_token(self, token: Token) -> int | None:
        mentions = self._covering.get(token.i)
        return mentions[0][2] if mentions else None

    def _find_span(self, span: Span) -> int | None:
        for end, number, _ in self.starting_at.get(span.start, ()):
            if end == span.end:
                return number
        # Merely lying inside a mention is not enough: "Kestrel" is not "a unit of Kestrel".
        phrases = get_language(span.doc.lang_).phrases
        words = phrases.core(span)
        if not words:
            return None
        head = phrases.head(words)
        for length, start, number in self._covering.get((head or words[-1]).i, ()):
            other = phrases.core(span.doc[start : start + length])
            if phrases.head(other) == head if head else other[-len(words) :] == words:
                return number
        return None


_Stamp = tuple[list[Any], list[int]]
_remembered: WeakKeyDictionary[Doc, dict[str, tuple[ClusterIndex, _Stamp, _Stamp]]]
_remembered = WeakKeyDictionary()


def read_index(doc: Doc, prefix: str) -> ClusterIndex:
    """An index of the groups as they are now."""
    index = ClusterIndex(doc, prefix)
    if len(doc) > SHORT_DOC:
        _remembered.setdefault(doc, {})[prefix] = (
            index,
            _stamp(doc, QUICK_GROUPS),
            _stamp(doc, None),
        )
    return index


def recall_index(doc: Doc, prefix: str, part: Token | Span | None) -> ClusterIndex:
    """The last index of a long Doc if its groups look the same, or else a new one.

    It notices groups that were added, removed, replaced or resized. The look for one part of the
    Doc, which may be each of its tokens in turn, takes bounded time: it may miss a change by hand
    to one of the older groups.
    """
    if known := _remembered.get(doc, {}).get(prefix):
        index, quick_stamp, full_stamp = known
        stamp, n_groups = (full_stamp, None) if part is None else (quick_stamp, QUICK_GROUPS)
        if stamp == _stamp(doc, n_groups) and index.fits(doc, part):
            return index
    return read_index(doc, prefix)


def _stamp(doc: Doc, n_groups: int | None) -> _Stamp:
    groups = list(islice(reversed(doc.spans.data.values()), n_groups))
    # A tagger or parser that has run since would change the cores of mentions.
    annotation = [doc[0].tag, doc[0].pos, doc[0].dep]
    return groups, [len(doc.spans), *annotation, *map(len, groups)]
