"""Gold clusters on the predicted Doc's tokens, aligned by characters."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from spacy.tokens import Doc
from spacy.training import Example

from spacy_coref.annotations.clusters import get_clusters
from spacy_coref.annotations.context import DocInfo, get_info
from spacy_coref.document import DEFAULT_SCHEME, CorefError
from spacy_coref.models.contract import Labels, TokenSpan

# Offsets that count no whitespace, which two tokenizations of a text may disagree about.
Characters = tuple[int, int]


@dataclass(frozen=True, kw_only=True)
class Annotation(Labels):
    scheme: str
    singletons: bool
    n_skipped: int  # mentions that start or end inside a predicted token


def is_annotated(doc: Doc, prefix: str) -> bool:
    return get_info(doc) is not None or bool(get_clusters(doc, prefix))


def read_annotation(example: Example, prefix: str) -> Annotation | None:
    """None if the example has no coreference layer, which differs from having no clusters."""
    if not is_annotated(example.reference, prefix):
        return None
    info = get_info(example.reference) or DocInfo()
    clusters, parts = character_clusters(example.reference, prefix)
    offsets = _offsets(example.predicted)
    if offsets[-1] != _offsets(example.reference)[-1]:
        raise CorefError(
            f"The example {info.name or example.reference.text[:40]!r} has one text in its "
            "predicted Doc and another in its reference. Make both from the same text."
        )
    words = [token.i for token in example.predicted if not token.is_space]
    starts, ends = {offsets[i]: i for i in words}, {offsets[i + 1]: i + 1 for i in words}
    mentions, n_skipped = {}, 0
    for number, cluster in clusters.items():
        for start, end in cluster:
            if start in starts and end in ends:
                mentions[starts[start], ends[end]] = number
            else:
                n_skipped += 1
    singletons = info.singletons
    if singletons is None:
        singletons = not info.partial and any(len(cluster) == 1 for cluster in clusters.values())
    scheme = info.scheme or DEFAULT_SCHEME
    stored = enumerate(get_clusters(example.reference, prefix))
    types = {number: cluster.type for number, cluster in stored if cluster.type}
    return Annotation(
        mentions,
        parts,
        not info.partial,
        types,
        scheme=scheme,
        singletons=singletons,
        n_skipped=n_skipped,
    )


def character_clusters(
    doc: Doc, prefix: str
) -> tuple[dict[int, list[Characters]], dict[int, Sequence[int]]]:
    """The mentions of each cluster, and the parts of those that have any, by position."""
    offsets, stored = _offsets(doc), dict(enumerate(get_clusters(doc, prefix)))

    def characters(spans: list[TokenSpan]) -> Iterator[Characters]:
        return ((offsets[a], offsets[b]) for a, b in spans if offsets[a] < offsets[b])

    clusters = {n: sorted(set(characters(list(c.spans)))) for n, c in stored.items()}
    parts = {n: cluster.parts for n, cluster in stored.items() if cluster.parts}
    return {n: cluster for n, cluster in clusters.items() if cluster}, parts


def _offsets(doc: Doc) -> list[int]:
    return [0, *accumulate(len("".join(token.text.split())) for token in doc)]
