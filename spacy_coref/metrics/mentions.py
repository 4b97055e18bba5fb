"""Mention detection: the mentions in both key and response, however they are clustered."""

from spacy_coref.metrics.counts import Counts
from spacy_coref.metrics.overlap import Overlap


def mentions(overlap: Overlap) -> Counts:
    found = sum(overlap.shared.values())
    return Counts(found, sum(overlap.key_sizes), found, sum(overlap.response_sizes))
