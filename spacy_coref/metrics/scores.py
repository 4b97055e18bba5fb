"""Every metric at once, for one document or for a corpus."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from spacy_coref.metrics.b_cubed import b_cubed
from spacy_coref.metrics.blanc import blanc, blanc_score
from spacy_coref.metrics.ceaf import ceaf_e, ceaf_m
from spacy_coref.metrics.counts import Counts, Score
from spacy_coref.metrics.lea import lea
from spacy_coref.metrics.mentions import mentions
from spacy_coref.metrics.muc import muc
from spacy_coref.metrics.overlap import Clusters, Overlap

# A tally has a row of `Counts` for each metric, and two for BLANC. Tallies of documents add up.
TALLY_SHAPE = (8, 4)


@dataclass(frozen=True)
class Scores:
    muc: Score
    b_cubed: Score
    ceaf_m: Score
    ceaf_e: Score
    blanc: Score
    lea: Score
    mentions: Score

    @property
    def conll(self) -> float:
        """(F1 of MUC + F1 of B³ + F1 of CEAF-φ4) / 3.

        Pradhan et al. (2012), "CoNLL-2012 Shared Task: Modeling Multilingual Unrestricted
        Coreference in OntoNotes".
        """
        return (self.muc.f + self.b_cubed.f + self.ceaf_e.f) / 3

    def to_dict(self) -> dict[str, Any]:
        return {**asdict(self), "conll": self.conll}


def score_clusters(
    pairs: Iterable[tuple[Clusters, Clusters]],
    *,
    singletons: bool = True,
    lea_self_links: bool = False,
) -> Scores:
    """Score a corpus, given each document's key and response as clusters of hashable mentions.

    Numerators and denominators are added up, so a long document weighs more than a short one.
    """
    total = np.zeros(TALLY_SHAPE)
    for key, response in pairs:
        total += tally(Overlap.of(key, response, singletons=singletons), lea_self_links)
    return scores_from_tally(total)


def tally(overlap: Overlap, lea_self_links: bool = False) -> np.ndarray:
    rows = [metric(overlap) for metric in (muc, b_cubed, ceaf_m, ceaf_e)]
    rows += [lea(overlap, self_links=lea_self_links), mentions(overlap), *blanc(overlap)]
    return np.array(rows, dtype=float)


def scores_from_tally(total: np.ndarray) -> Scores:
    *rows, links, non_links = (Counts(*row) for row in total.tolist())
    names = ("muc", "b_cubed", "ceaf_m", "ceaf_e", "lea", "mentions")
    scores = {name: counts.score() for name, counts in zip(names, rows, strict=True)}
    return Scores(**scores, blanc=blanc_score(links, non_links))
