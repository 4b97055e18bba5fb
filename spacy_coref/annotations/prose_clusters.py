"""Clusters carried between a Doc and its prose."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from spacy.tokens import Doc

from spacy_coref.annotations.clusters import DEFAULT_PREFIX, Link, StoredCluster
from spacy_coref.annotations.index import ClusterIndex
from spacy_coref.annotations.prose import Prose, read_prose

_Move = Callable[[int, int], tuple[int, int] | None]


@dataclass(frozen=True)
class ProseIndex:
    prose: Prose
    index: ClusterIndex  # of `prose.doc`
    numbers: list[int]  # for each of its clusters, the position among those of the source


def recall_prose_index(doc: Doc, index: ClusterIndex) -> ProseIndex | None:
    """The indexed clusters as they stand in the prose. None for a Doc of plain text."""
    if "prose" not in index.memo:
        view = None
        if prose := read_prose(doc):
            kept = clusters_to_prose(prose, index.clusters)
            view = ProseIndex(
                prose, ClusterIndex(prose.doc, DEFAULT_PREFIX, [*kept.values()]), [*kept]
            )
        index.memo["prose"] = view
    return index.memo["prose"]


def clusters_to_prose(prose: Prose, clusters: Sequence[StoredCluster]) -> dict[int, StoredCluster]:
    """By their old positions, and without the mentions that are markup or end on code."""

    def move(start: int, end: int) -> tuple[int, int] | None:
        start, end = prose.from_source(start, end)
        return (start, end) if start < end and not _has_code_at_edge(prose, start, end) else None

    return _move(clusters, move, singletons=True)


def clusters_to_source(
    prose: Prose, clusters: Sequence[StoredCluster], *, singletons: bool
) -> list[StoredCluster]:
    """Without the mentions that start or end on code.

    singletons: whether to keep a cluster of which that leaves one mention
    """

    def move(start: int, end: int) -> tuple[int, int] | None:
        return None if _has_code_at_edge(prose, start, end) else prose.to_source(start, end)

    return list(_move(clusters, move, singletons=singletons).values())


def _has_code_at_edge(prose: Prose, start: int, end: int) -> bool:
    return prose.is_code(start) or prose.is_code(end - 1)


def _move(
    clusters: Sequence[StoredCluster], move: _Move, *, singletons: bool
) -> dict[int, StoredCluster]:
    parts = {part for cluster in clusters for part in cluster.parts}
    kept = {}
    for position, cluster in enumerate(clusters):
        moved = _move_mentions(cluster, move)
        has_ties = cluster.parts or position in parts or cluster.identity
        may_be_alone = singletons or has_ties or len(cluster.spans) == 1
        if len(moved.spans) > (0 if may_be_alone else 1):
            kept[position] = moved
    positions = {old: new for new, old in enumerate(kept)}
    for position, cluster in kept.items():
        is_whole = all(part in positions for part in cluster.parts)
        own = [positions[part] for part in cluster.parts if is_whole]
        kept[position] = replace(cluster, parts=own or ())
    return kept


def _move_mentions(cluster: StoredCluster, move: _Move) -> StoredCluster:
    """A link to a mention that is left out goes on to that one's antecedent."""
    spans: list[tuple[int, int]] = []
    links: list[Link | None] = []
    targets: list[Link | None] = []  # for each old mention, where a link to it now leads
    for span, link in zip(cluster.spans, cluster.links or [None] * len(cluster.spans), strict=True):
        if link and (target := targets[link.antecedent]):
            link = Link(target.antecedent, min(link.probability, target.probability))
        else:
            link = None
        if (moved := move(*span)) is None or moved in spans[-1:]:
            targets.append(link)
        else:
            targets.append(Link(len(spans), 1.0))
            spans.append(moved)
            links.append(link)
    return replace(cluster, spans=spans, links=links if cluster.links else ())
