"""The model's scores for pairs of mentions, read as evidence about entities."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from spacy_coref.decoding.entity import Entity
from spacy_coref.decoding.memory import Row
from spacy_coref.models.contract import Ranking

# The exponential of a higher score would overflow.
_MAX_SCORE = 80.0


@dataclass(frozen=True)
class EvidenceRules:
    # A candidate with a lower score has a 400th of the dummy's weight, and changes no decision.
    min_score: float = -6.0
    # Added to each probability, so that no one mention of a speech has a veto.
    doubt: float = 0.02
    # A group needs two parts, so the best two may score as low as this.
    min_part_score: float = -2.0


class Evidence:
    """`rows` has one for each candidate antecedent, and is filled in as decoding goes on.

    `admits` says whether an entity can take a mention.
    """

    def __init__(
        self,
        ranking: Ranking,
        rows: Sequence[Row | None],
        admits: Callable[[Entity, int], bool],
        rules: EvidenceRules,
    ) -> None:
        self._ranking, self._rows, self._admits, self._rules = ranking, rows, admits, rules
        mentions, ranks = np.nonzero(ranking.scores > rules.min_score)
        weights = np.exp(ranking.scores[mentions, ranks].clip(max=_MAX_SCORE)).tolist()
        places = ranking.antecedents[mentions, ranks].tolist()
        self._candidates: dict[int, list[tuple[int, float]]] = defaultdict(list)
        for mention, place, weight in zip(mentions.tolist(), places, weights, strict=True):
            self._candidates[mention].append((place, weight))

    def weights(self, mention: int) -> dict[Entity, float]:
        """An entity weighs as much as all its candidates, so one stray link counts for little.

        A new entity weighs 1.
        """
        weights: dict[Entity, float] = defaultdict(float)
        for place, weight in self._candidates[mention]:
            if row := self._rows[place]:
                weights[row.entity] += weight
        return {entity: w for entity, w in weights.items() if self._admits(entity, mention)}

    def links(self, mention: int) -> list[tuple[int, float]]:
        """The row and the weight of each candidate, whether or not it has an entity yet."""
        return self._candidates[mention]

    def candidates(self, mention: int) -> list[int]:
        """The rows that the model does not rule out, the likeliest first."""
        return [place for place, _ in sorted(self._candidates[mention], key=lambda pair: -pair[1])]

    def likeliest(
        self, mentions: Sequence[int], *, but: Iterable[Entity] = (), fame: float = 0
    ) -> Entity | None:
        """The entity that the mentions together find likeliest, other than `but`. None is new.

        fame: the power of its size by which each entity's weight is multiplied
        """
        support: dict[Entity | None, float] = defaultdict(float)
        strongest: dict[Entity, tuple[float, Entity]] = {}  # among the forms of one name
        for mention in mentions:
            weights: dict[Entity | None, float] = defaultdict(float, {None: 1.0})
            for entity, weight in self.weights(mention).items():
                # A narrator is large for saying "I", and not for being talked about.
                size = 1 if entity.narrates or entity.identity.narrates else entity.identity.size
                weights[entity.identity] += weight * size**fame
                if weight > strongest.get(entity.identity, (0.0,))[0]:
                    strongest[entity.identity] = weight, entity
            floor = self._rules.doubt * sum(weights.values())
            for option, weight in weights.items():
                support[option] += math.log1p(weight / floor)
        for entity in but:
            support.pop(entity.identity, None)
        options = (
            option
            for option in support
            if not option or all(self._admits(strongest[option][1], m) for m in mentions)
        )
        best = max(options, key=support.__getitem__)
        return best and strongest[best][1]

    def parts(self, mention: int) -> list[Row]:
        """If the mention stands for several entities, the latest candidate of each."""
        if (split := self._ranking.splits.get(mention)) is None:
            return []
        scores: dict[Entity, float] = {}
        latest: dict[Entity, Row] = {}
        for place, score in sorted(split.parts.items()):
            if row := self._rows[place]:
                entity = row.entity.identity
                scores[entity], latest[entity] = max(score, scores.get(entity, score)), row
        ranked = sorted(scores, key=scores.__getitem__, reverse=True)
        if len(ranked) < 2 or scores[ranked[1]] < self._rules.min_part_score:
            return []
        return [latest[e] for rank, e in enumerate(ranked) if rank < 2 or scores[e] > 0]
