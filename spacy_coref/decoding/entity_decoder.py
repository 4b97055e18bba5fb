"""The default decoder. A mention joins the entity that all its candidates together favour.

Agreement, dialogue and the cast then add what a model of pairs cannot see. Each can be left out,
and `benchmarks/decoding.py` shows what each is worth.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from spacy_coref.decoding.agreement import Agreement, AgreementRules, find_roles
from spacy_coref.decoding.cast.cast import Cast
from spacy_coref.decoding.cast.forms import Form
from spacy_coref.decoding.cast.named_mentions import find_meetings, find_names
from spacy_coref.decoding.cast.rules import CastRules
from spacy_coref.decoding.clusters import Choices
from spacy_coref.decoding.dialogue.conversation import Dialogue
from spacy_coref.decoding.dialogue.turns import DialogueRules, turns_of
from spacy_coref.decoding.entity import Entity
from spacy_coref.decoding.evidence import Evidence, EvidenceRules
from spacy_coref.decoding.memory import MemoryLimits, Row
from spacy_coref.decoding.passage import Passage
from spacy_coref.decoding.tracker import Assignment, Decoder, Tracker
from spacy_coref.text.lexicon import FEMININE, MASCULINE


def make_entity_decoder(
    agreement: bool = True, dialogue: bool = True, cast: bool = True
) -> Decoder:
    """spacy_coref.EntityDecoder.v1"""
    return EntityDecoder(
        agreement=AgreementRules() if agreement else None,
        dialogue=DialogueRules() if dialogue else None,
        cast=CastRules() if cast else None,
    )


@dataclass(frozen=True)
class EntityDecoder:
    agreement: AgreementRules | None
    dialogue: DialogueRules | None
    cast: CastRules | None  # for long texts alone: within a segment, the model matches names
    evidence: EvidenceRules = EvidenceRules()
    memory: MemoryLimits = MemoryLimits()
    # Below this mention score, the model may have taken a rare name for some other word.
    familiar_score: float = 1.0

    def start(self, *, is_long: bool = False) -> Tracker:
        return _EntityTracker(self, is_long=is_long)


class _EntityTracker(Tracker):
    def __init__(self, rules: EntityDecoder, *, is_long: bool) -> None:
        super().__init__(rules.memory, is_long=is_long)
        self.rules = rules
        self.agreement = rules.agreement and Agreement(rules.agreement)
        self.cast = Cast(rules.cast) if rules.cast and is_long else None

    def decode(self, passage: Passage) -> tuple[Choices, list[Entity]]:
        return _Decisions(self, passage).run()

    def forget(self, passage: Passage, *, next_start: int) -> list[int]:
        if self.cast:
            self.cast.forget(self.limits.importance)
        return super().forget(passage, next_start=next_start)

    def forms(self) -> Iterable[Form]:
        return self.cast.forms.values() if self.cast else ()


class _Decisions:
    """Those of one passage."""

    def __init__(self, tracker: _EntityTracker, passage: Passage) -> None:
        self.tracker, self.passage = tracker, passage
        self.rules, self.agreement, self.cast = tracker.rules, tracker.agreement, tracker.cast
        self.roles = find_roles(passage)
        self.evidence = Evidence(passage.ranking, tracker.rows, self._admits, self.rules.evidence)
        # First, as it rules some mentions out.
        names = find_names(passage, self.cast.words, self.cast.rules) if self.cast else {}
        self.assignment = Assignment(tracker, passage)
        self.names = {m: name for m, name in names.items() if self.assignment.is_new[m]}
        self.earlier_uses: dict[int, int] = {}  # of the same name
        self.parts: dict[int, list[Row]] = {}  # by the first mention of each group
        self.groups: dict[frozenset[Entity], Entity] = {}  # by their parts

    def run(self) -> tuple[Choices, list[Entity]]:
        passage, dialogue = self.passage, Dialogue(self._decide)
        turns = turns_of(passage, self.rules.dialogue)[::-1] if self.rules.dialogue else []
        for mention in np.flatnonzero(passage.usable).tolist():
            while turns and turns[-1].start <= passage.spans[mention][0]:
                dialogue.hear(turns.pop())
            self._decide([mention])
        if self.cast:
            meetings = find_meetings(passage, self.names, self.cast.rules)
            self.cast.regroup(meetings, passage.lexicon)

        antecedents, log_odds = self.assignment.links()
        for mention, earlier in self.earlier_uses.items():
            assert self.cast
            antecedents[mention] = earlier
            log_odds[mention] = max(log_odds[mention], self.cast.rules.same_name_log_odds)
        for mention in self.parts:
            log_odds[mention] = passage.ranking.splits[mention].score
        return self.assignment.result(antecedents, log_odds, self.parts)

    def _decide(
        self, mentions: Sequence[int], expected: Entity | None = None, but: Entity | None = None
    ) -> Entity | None:
        """Give these mentions one entity: the expected one, if any. A name comes alone."""
        known = [self.assignment.entity_of(mention) for mention in mentions]
        waiting = [mention for mention, own in zip(mentions, known, strict=True) if not own]
        entity = next(filter(None, known), expected)
        if not waiting:
            return entity
        entity = (
            entity
            or (self.agreement and self.agreement.required(self.roles[waiting[0]]))
            or self._group(waiting[0])
            or self.evidence.likeliest(waiting, but=but)
            or self._unfamiliar_name(waiting[0])
        )
        if waiting[0] in self.names:
            entity = self._named(waiting[0], entity)
        entity = entity or self.tracker.new_entity()
        for mention in waiting:
            self._add(mention, entity)
        return entity

    def _admits(self, entity: Entity, mention: int) -> bool:
        return not self.agreement or self.agreement.admits(entity, self.roles[mention])

    def _group(self, mention: int) -> Entity | None:
        """The entity that is made of the mention's parts, if it has any."""
        if mention in self.names or not (parts := self.evidence.parts(mention)):
            return None
        members = frozenset(row.entity.identity for row in parts)
        if members not in self.groups:
            self.parts[mention], self.groups[members] = parts, self.tracker.new_entity()
        return self.groups[members]

    def _unfamiliar_name(self, mention: int) -> Entity | None:
        """A "he" or "she" with nobody to refer to shows that a doubtful word was a name."""
        if self.roles[mention].person not in (MASCULINE, FEMININE):
            return None
        passage = self.passage
        for place in self.evidence.candidates(mention):
            row, candidate = self.tracker.rows[place], place - self.assignment.first_row
            if row and row.entity.size == 1 and candidate >= 0 and passage.word_of(candidate):
                word = passage.doc[passage.spans[candidate][0]]
                is_doubted = passage.ranking.mention_scores[candidate] < self.rules.familiar_score
                if is_doubted and word.is_title and not word.is_stop:
                    return row.entity
        return None

    def _named(self, mention: int, chosen: Entity | None) -> Entity:
        cast, name = self.cast, self.names[mention]
        assert cast
        if name in cast.forms:
            self.earlier_uses[mention] = cast.forms[name].last_use
        else:
            # A new name may take over the chosen entity, if that has none.
            entity = chosen if chosen and not chosen.name else self.tracker.new_entity()
            entity.label, entity.is_described = self.passage.text_of(mention), True
            cast.add(name, entity)
        return cast.use(name, self.assignment.places[mention], self.evidence.weights(mention))

    def _add(self, mention: int, entity: Entity) -> None:
        role = self.roles[mention]
        self.assignment.add(mention, entity)
        entity.roles.update((role.person, role.voice))
        if self.agreement:
            self.agreement.record(entity, role)
        if self.cast:
            self.cast.notice(entity)
