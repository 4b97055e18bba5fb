"""Mention detection: the mentions in both key and response, however they are clustered.

    recall = |M_key ∩ M_response| / |M_key|

M is the set of a side's mentions. Precision divides by |M_response|.

Pradhan et al. (2012), "CoNLL-2012 Shared Task: Modeling Multilingual Unrestricted Coreference in
OntoNotes".
"""

from spacy_coref.metrics.counts import Counts
from spacy_coref.metrics.overlap import Overlap


def mentions(overlap: Overlap) -> Counts:
    found = sum(overlap.shared.values())
    return Counts(found, sum(overlap.key_sizes), found, sum(overlap.response_sizes))
