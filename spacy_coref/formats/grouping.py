"""From mentions, as a reader meets them, to clusters in text order."""

from collections.abc import Iterable, Mapping, Sequence

from spacy_coref.document import Cluster, Mention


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
