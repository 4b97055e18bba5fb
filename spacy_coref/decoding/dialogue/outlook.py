"""The entities that mentions further on are likely to get, before their turn to be decided."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable

from spacy_coref.decoding.dialogue.conversation import Party, identity
from spacy_coref.decoding.entity import Entity
from spacy_coref.decoding.evidence import Evidence
from spacy_coref.decoding.tracker import Assignment


class Outlook:
    """`named` gives the entity that a mention's name already has, and `spoken` has each quoted
    "I" and "you", of which the model is too unsure to be followed."""

    def __init__(
        self,
        assignment: Assignment,
        evidence: Evidence,
        named: Callable[[int], Entity | None],
        spoken: Container[int],
    ) -> None:
        self._assignment, self._evidence = assignment, evidence
        self._named, self._spoken = named, spoken
        self._guesses: dict[int, Party] = {}

    def look(self, mentions: Iterable[int]) -> None:
        """Guess afresh for these mentions, which are in text order."""
        self._guesses = {}
        for mention in mentions:
            if mention not in self._spoken and not self._assignment.entity_of(mention):
                shares = self.shares(mention)
                best = max(shares, key=shares.__getitem__, default=mention)
                is_linked = shares and shares[best] > 1 - sum(shares.values())
                self._guesses[mention] = self._named(mention) or (best if is_linked else mention)

    def is_spoken(self, mention: int) -> bool:
        return mention in self._spoken

    def is_named(self, mention: int) -> bool:
        return self._named(mention) is not None

    def party(self, mention: int) -> Party:
        return self._assignment.entity_of(mention) or self._guesses.get(mention, mention)

    def shares(self, mention: int) -> dict[Party, float]:
        """The model's probability for each party. The rest is for having no antecedent."""
        weights: dict[Party, float] = {**self._evidence.weights(mention)}  # type: ignore[dict-item]
        for place, weight in self._evidence.links(mention):
            if (party := self._guesses.get(place - self._assignment.first_row)) is not None:
                weights[party] = weights.get(party, 0) + weight
        total = 1 + sum(weights.values())
        firsts: dict[Party, Party] = {}
        shares: dict[Party, float] = defaultdict(float)
        for party in sorted(weights, key=lambda party: -weights[party]):
            shares[firsts.setdefault(identity(party), party)] += weights[party] / total
        return shares

    def share_of(self, mention: int, antecedents: Container[int]) -> float:
        """The model's probability that one of these mentions is this one's antecedent."""
        links, first = self._evidence.links(mention), self._assignment.first_row
        own = sum(weight for place, weight in links if place - first in antecedents)
        return own / (1 + sum(weight for _, weight in links))
