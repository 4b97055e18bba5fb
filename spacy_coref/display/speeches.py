"""Quotations with speakers that all have a number, for the page and for tables."""

from dataclasses import dataclass

from spacy.tokens import Doc, Span

from spacy_coref.annotations.clusters import StoredCluster, get_clusters
from spacy_coref.annotations.quotations import get_quotations


@dataclass(frozen=True)
class Speech:
    span: Span
    speaker: int | None  # an entity's number, from 1
    probability: float | None
    is_nested: bool  # in another, whose speaker is the one who is heard


def find_speeches(doc: Doc, prefix: str) -> tuple[list[StoredCluster], list[Speech]]:
    """The Doc's clusters, followed by the speakers that are not among them, and its quotations."""
    clusters, speeches, reach = get_clusters(doc, prefix), [], 0
    others: dict[str, int] = {}
    for quotation in get_quotations(doc, prefix):
        speaker, (start, end) = quotation.speaker, quotation.span
        if isinstance(speaker, StoredCluster):
            if repr(speaker) not in others:
                others[repr(speaker)] = len(clusters)
                clusters.append(speaker)
            speaker = others[repr(speaker)]
        number = None if speaker is None else speaker + 1
        speeches.append(Speech(doc[start:end], number, quotation.probability, start < reach))
        reach = max(reach, end)
    return clusters, speeches
