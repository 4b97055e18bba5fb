"""The decoding of Lee et al. (2017), with no rule of ours.

Mention i takes the antecedent argmax_j s(i, j), or none if no score is above the dummy's 0.
Clusters are the connected components of those links.
"""

from dataclasses import dataclass

import numpy as np

from spacy_coref.decoding.clusters import Choices
from spacy_coref.decoding.entity import Entity
from spacy_coref.decoding.memory import MemoryLimits
from spacy_coref.decoding.passage import Passage
from spacy_coref.decoding.tracker import Assignment, Decoder, Tracker


def make_best_antecedent() -> Decoder:
    """spacy_coref.BestAntecedent.v1"""
    return BestAntecedent()


@dataclass(frozen=True)
class BestAntecedent:
    memory: MemoryLimits = MemoryLimits()

    def start(self, *, is_long: bool = False) -> Tracker:
        return _LinkTracker(self.memory, is_long=is_long)


class _LinkTracker(Tracker):
    def decode(self, passage: Passage) -> tuple[Choices, list[Entity]]:
        assignment, ranking = Assignment(self, passage), passage.ranking
        for mention in np.flatnonzero(passage.usable).tolist():
            if not assignment.entity_of(mention):
                scores = ranking.scores[mention]
                best = np.argsort(-scores, kind="stable")[: (scores > 0).sum()]
                # A candidate that crossed a likelier mention has no row.
                rows = (self.rows[place] for place in ranking.antecedents[mention, best])
                entity = next((row.entity for row in rows if row), None)
                assignment.add(mention, entity or self.new_entity())
        return assignment.result(*assignment.links())
