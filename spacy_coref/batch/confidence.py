"""How unsure the model is of a text, so that people can correct the doubtful ones first."""

from __future__ import annotations

from statistics import fmean
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Doc


def confidence(doc: Doc) -> float:
    """The mean probability of its links. A text without one has nothing to correct."""
    from spacy_coref.annotations.clusters import get_clusters

    links = (link for cluster in get_clusters(doc) for link in cluster.links if link)
    return fmean([link.probability for link in links] or [1.0])
