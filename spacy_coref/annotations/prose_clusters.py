"""Clusters carried between a Doc and its prose."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from spacy.tokens import Doc

from spacy_coref.annotations.clusters import DEFAULT_PREFIX, Link, StoredCluster
from spacy_coref.annotations.index import ClusterIndex
from spacy_coref.annotations.prose import Prose, read_prose
from spacy_coref.annotations.quotations import Prediction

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
    return _move(clusters, partial(_to_prose, prose), singletons=True)


def prediction_to_prose(prose: Prose, found: Prediction) -> Prediction:
    return _move_prediction(found, partial(_to_prose, prose), prose.from_source, singletons=True)


def prediction_to_source(prose: Prose, found: Prediction, *, singletons: bool) -> Prediction:
    """Without the mentions that start or end on code.

    singletons: whether to keep a cluster of which that leaves one mention
    """

    def move(start: int, end: int) -> tuple[int, int] | None:
        return None if _has_code_at_edge(prose, start, end) else prose.to_source(start, end)

    return _move_prediction(found, move, prose.to_source, singletons=singletons)


def _to_prose(prose: Prose, start: int, end: int) -> tuple[int, int] | None:
    start, end = prose.from_source(start, end)
    return (start, end) if start < end and not _has_code_at_edge(prose, start, end) else None


def _move_prediction(
    found: Prediction, move: _Move, move_quotation: _Move, *, singletons: bool
) -> Prediction:
    kept = _move(found, move, singletons=singletons)
    positions, quotations = {old: new for new, old in enumerate(kept)}, []
    for quotation in found.quotations:
        speaker = quotation.speaker
        if isinstance(speaker, int):
            speaker = positions.get(speaker, found[speaker])
        if isinstance(speaker, StoredCluster):
            speaker = _move_mentions(speaker, move)
            speaker = speaker if speaker.spans or speaker.identity else None
        if (span := move_quotation(*quotation.span)) and span[0] < span[1]:
            quotations.append(replace(quotation, span=span, speaker=speaker))
    return Prediction(kept.values(), quotations)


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
