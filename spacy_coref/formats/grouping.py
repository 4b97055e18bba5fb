"""From mentions, as a reader meets them, to clusters in text order."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

from spacy_coref.document import Cluster, Mention

Key = TypeVar("Key", bound=Hashable)


def group_mentions(
    mentions: Iterable[tuple[str, Mention]], parts: Mapping[str, Sequence[str]] | None = None
) -> tuple[Cluster, ...]:
    """Group by cluster id. A repeated mention is kept, since scorers have rules for it."""
    groups: dict[str, list[Mention]] = {}
    for cluster_id, mention in mentions:
        groups.setdefault(cluster_id, []).append(mention)
    parts = parts or {}
    clusters = (
        Cluster(cluster_id, tuple(sorted(group)), tuple(parts.get(cluster_id, ())))
        for cluster_id, group in groups.items()
    )
    return tuple(sorted(clusters, key=lambda cluster: cluster.mentions[0]))


def connect(spans: Iterable[Key], links: Iterable[Sequence[Key]]) -> dict[Key, Key]:
    """For each span, the first of those that links lead to from it."""
    neighbours: dict[Key, list[Key]] = {span: [] for span in spans}
    for first, *others in links:
        neighbours[first].extend(others)
        for other in others:
            neighbours[other].append(first)
    roots: dict[Key, Key] = {}
    for root in neighbours:
        pending = [root]
        while pending:
            if (span := pending.pop()) not in roots:
                roots[span] = root
                pending.extend(neighbours[span])
    return roots
