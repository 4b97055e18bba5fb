"""Clusters in `doc.spans`: one group for each, under `<prefix>_<number>`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from spacy.tokens import Doc, SpanGroup

from spacy_coref.annotations import offsets
from spacy_coref.document import ENTITY_TYPES

DEFAULT_PREFIX = "coref_clusters"


@dataclass(frozen=True)
class Link:
    """A mention's tie to the earlier mention that the model chose for it."""

    antecedent: int  # position in the same cluster
    probability: float


@dataclass(frozen=True)
class Identity:
    """What a cast file calls an entity, or a stream in every part of its text."""

    id: int | None  # only a stream gives one
    name: str


@dataclass(frozen=True)
class StoredCluster:
    """What one span group holds."""

    spans: Sequence[tuple[int, int]]  # token offsets, in text order
    # One for each span, None where it has no antecedent. Empty for gold clusters.
    links: Sequence[Link | None] = ()
    # Positions, in the list of all clusters, of the parts of a split antecedent.
    parts: Sequence[int] = ()
    identity: Identity | None = None
    parts_probability: float = 1.0
    type: str | None = None


def cluster_keys(doc: Doc, prefix: str = DEFAULT_PREFIX) -> list[str]:
    """The keys of the Doc's cluster groups, by number."""
    numbers = {key: key.removeprefix(f"{prefix}_") for key in doc.spans}
    keys = [key for key, number in numbers.items() if number != key and number.isdecimal()]
    return sorted(keys, key=lambda key: int(numbers[key]))


def quotations_key(prefix: str = DEFAULT_PREFIX) -> str:
    """Programs take any key that starts with the prefix for a cluster's."""
    return "coref_quotations" if prefix == DEFAULT_PREFIX else f"quotations_of_{prefix}"


def set_clusters(doc: Doc, clusters: Iterable[StoredCluster], prefix: str = DEFAULT_PREFIX) -> None:
    """Replace the Doc's clusters, numbering them from 1 by first mention."""
    # Their speakers are the old clusters.
    doc.spans.pop(quotations_key(prefix), None)
    for key in cluster_keys(doc, prefix):
        del doc.spans[key]
    ordered = sorted(enumerate(clusters), key=lambda item: item[1].spans[0])
    numbers = {position: number for number, (position, _) in enumerate(ordered, 1)}
    for position, cluster in ordered:
        attrs: dict[str, object] = {}
        if cluster.links:
            attrs["antecedents"] = [link and link.antecedent for link in cluster.links]
            attrs["probabilities"] = [link and link.probability for link in cluster.links]
        if cluster.parts:
            attrs["parts"] = [numbers[part] for part in cluster.parts]
        if cluster.parts and cluster.parts_probability < 1:
            attrs["parts_probability"] = cluster.parts_probability
        if cluster.type:
            attrs["type"] = cluster.type
        if cluster.identity:
            attrs["entity_name"] = cluster.identity.name
        if cluster.identity and cluster.identity.id is not None:
            attrs["entity_id"] = cluster.identity.id
        key = f"{prefix}_{numbers[position]}"
        spans = [doc[start:end] for start, end in cluster.spans]
        doc.spans[key] = SpanGroup(doc, name=key, spans=spans, attrs=attrs)
    offsets.mark_extent(doc, prefix, has_clusters=bool(ordered))


def get_clusters(doc: Doc, prefix: str = DEFAULT_PREFIX) -> list[StoredCluster]:
    """The Doc's clusters, whether predicted, gold or set by hand. Empty groups are no clusters."""
    keys = [key for key in cluster_keys(doc, prefix) if len(doc.spans[key])]
    positions = {key: position for position, key in enumerate(keys)}
    offsets.refuse_joined(doc, prefix, keys)
    # Setting `span.start` by hand leaves the characters behind instead, so then the tokens count.
    same_tokens = offsets.has_same_tokens(doc, prefix)
    clusters = []
    for key in keys:
        group = doc.spans[key]
        stored = offsets.stored_spans(group)
        spans = [(s.start, s.end) if same_tokens else offsets.locate(doc, s, key) for s in stored]
        parts = (f"{prefix}_{number}" for number in group.attrs.get("parts", ()))
        clusters.append(
            StoredCluster(
                spans=sorted(spans),
                links=_links(group) if spans == sorted(spans) else (),
                parts=[positions[part] for part in parts if part in positions],
                identity=_identity(group),
                parts_probability=group.attrs.get("parts_probability", 1.0),
                type=group.attrs.get("type") if group.attrs.get("type") in ENTITY_TYPES else None,
            )
        )
    return clusters


def _links(group: SpanGroup) -> Sequence[Link | None]:
    antecedents = group.attrs.get("antecedents", ())
    # A group that was edited by hand no longer lines up with its attrs.
    if len(antecedents) != len(group):
        return ()
    return [
        None if antecedent is None else Link(antecedent, probability)
        for antecedent, probability in zip(antecedents, group.attrs["probabilities"], strict=True)
    ]


def _identity(group: SpanGroup) -> Identity | None:
    attrs = group.attrs
    return (
        Identity(attrs.get("entity_id"), attrs["entity_name"]) if "entity_name" in attrs else None
    )
