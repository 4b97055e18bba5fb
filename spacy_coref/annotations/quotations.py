"""Quotations in `doc.spans`: one group, in which each span is labelled with its speaker.

A label is the key of the speaker's cluster. A speaker who has no cluster in the Doc is described in
the group's attrs, under a label of its own.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from spacy.tokens import Doc, Span, SpanGroup

from spacy_coref.annotations import offsets
from spacy_coref.annotations.clusters import (
    DEFAULT_PREFIX,
    Identity,
    StoredCluster,
    cluster_keys,
    quotations_key,
    set_clusters,
)
from spacy_coref.document import CorefError

FORMAT_VERSION = 1


@dataclass(frozen=True)
class StoredQuotation:
    span: tuple[int, int]  # token offsets
    # A position among the Doc's clusters, or a speaker who is not among them.
    speaker: int | StoredCluster | None = None
    probability: float | None = None


class Prediction(list[StoredCluster]):
    """A Doc's clusters in the order of their first mentions, and its quotations."""

    def __init__(
        self, clusters: Iterable[StoredCluster], quotations: Sequence[StoredQuotation]
    ) -> None:
        super().__init__(clusters)
        self.quotations = quotations


def set_prediction(doc: Doc, clusters: list[StoredCluster], prefix: str = DEFAULT_PREFIX) -> None:
    """Replace the Doc's clusters and quotations. A plain list has no quotations."""
    set_clusters(doc, clusters, prefix)
    if not isinstance(clusters, Prediction) or not clusters.quotations:
        return
    order = sorted(range(len(clusters)), key=lambda position: clusters[position].spans[0])
    keys = dict(zip(order, cluster_keys(doc, prefix), strict=True))
    labels: dict[str, str] = {}
    others, spans = {}, []
    for quotation in clusters.quotations:
        if isinstance(speaker := quotation.speaker, StoredCluster):
            label = labels.setdefault(repr(speaker), f"speaker_{len(labels) + 1}")
            others[label] = _describe(doc, speaker)
        else:
            label = "" if speaker is None else keys[speaker]
        spans.append(Span(doc, *quotation.span, label))
    probabilities = [quotation.probability for quotation in clusters.quotations]
    attrs = {"version": FORMAT_VERSION, "probabilities": probabilities, "speakers": others}
    key = quotations_key(prefix)
    doc.spans[key] = SpanGroup(doc, name=key, spans=spans, attrs=attrs)


def get_quotations(doc: Doc, prefix: str = DEFAULT_PREFIX) -> list[StoredQuotation]:
    if (group := doc.spans.get(key := quotations_key(prefix))) is None:
        return []
    if group.attrs.get("version", FORMAT_VERSION) > FORMAT_VERSION:
        raise CorefError(
            f"doc.spans[{key!r}] is stored in format {group.attrs['version']}, and this release "
            f"reads up to {FORMAT_VERSION}. Upgrade spacy-neural-coref."
        )
    offsets.refuse_joined(doc, prefix, [key])
    keys = (own for own in cluster_keys(doc, prefix) if len(doc.spans[own]))
    speakers: dict[str, int | StoredCluster] = {own: place for place, own in enumerate(keys)}
    speakers |= {label: _read(doc, own) for label, own in group.attrs.get("speakers", {}).items()}
    probabilities = group.attrs.get("probabilities", ())
    # A group that was edited by hand no longer lines up with its attrs.
    if len(probabilities) != len(group):
        probabilities = [None] * len(group)
    found = []
    for span, probability in zip(offsets.stored_spans(group), probabilities, strict=True):
        speaker = speakers.get(doc.vocab.strings[span.label])
        tokens = offsets.locate(doc, span, key, expand=True)
        found.append(StoredQuotation(tokens, speaker, None if speaker is None else probability))
    return found


def _describe(doc: Doc, speaker: StoredCluster) -> dict[str, Any]:
    mentions = (doc[start:end] for start, end in speaker.spans)
    characters = [[mention.start_char, mention.end_char] for mention in mentions]
    identity = speaker.identity and [speaker.identity.id, speaker.identity.name]
    return {"mentions": characters, "type": speaker.type, "identity": identity}


def _read(doc: Doc, speaker: dict[str, Any]) -> StoredCluster:
    mentions = (doc.char_span(a, b, alignment_mode="expand") for a, b in speaker["mentions"])
    return StoredCluster(
        [(mention.start, mention.end) for mention in mentions if mention],
        identity=speaker["identity"] and Identity(*speaker["identity"]),
        type=speaker["type"],
    )
