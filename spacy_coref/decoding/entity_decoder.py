"""The default decoder. A mention joins the entity that all its candidates together favour.

Agreement, dialogue and the cast then add what a model of pairs cannot see. Each can be left out,
and `benchmarks/decoding.py` shows what each is worth.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from spacy_coref.decoding.agreement import Agreement, AgreementRules, find_roles
from spacy_coref.decoding.cast.cast import Cast
from spacy_coref.decoding.cast.characters import Characters
from spacy_coref.decoding.cast.forms import Form
from spacy_coref.decoding.cast.named_mentions import find_meetings, find_names
from spacy_coref.decoding.cast.rules import CastRules
from spacy_coref.decoding.clusters import Choices
from spacy_coref.decoding.dialogue.casting import Casting
from spacy_coref.decoding.dialogue.conversation import Conversation
from spacy_coref.decoding.dialogue.dialogue import Dialogue
from spacy_coref.decoding.dialogue.outlook import Outlook
from spacy_coref.decoding.dialogue.scorer import Scorer, load_scorer
from spacy_coref.decoding.dialogue.turns import script_of
from spacy_coref.decoding.entity import Entity
from spacy_coref.decoding.evidence import Evidence, EvidenceRules
from spacy_coref.decoding.memory import MemoryLimits, Row
from spacy_coref.decoding.passage import Passage
from spacy_coref.decoding.snapshot import EntityTable, State
from spacy_coref.decoding.tracker import Assignment, Decoder, Tracker
from spacy_coref.text.lexicon import FEMININE, MASCULINE


def make_entity_decoder(
    agreement: bool = True, dialogue: bool = True, cast: bool = True
) -> Decoder:
    """spacy_coref.EntityDecoder.v1"""
    return EntityDecoder(
        agreement=AgreementRules() if agreement else None,
        dialogue=load_scorer() if dialogue else None,
        cast=CastRules() if cast else None,
    )


@dataclass(frozen=True)
class EntityDecoder:
    agreement: AgreementRules | None
    dialogue: Scorer | None
    cast: CastRules | None  # for long texts alone: within a segment, the model matches names
    characters: Characters | None = None  # with these, a text of any length has a cast
    evidence: EvidenceRules = EvidenceRules()
    memory: MemoryLimits = MemoryLimits()
    # Below this mention score, the model may have taken a rare name for some other word.
    familiar_score: float = 1.0
    # In a book, people speak of the main characters as "he" long after the model has seen them
    # named. So for a quoted "he" or "she", an entity's weight grows by this power of its size.
    fame: float = 0.5

    def start(self, *, is_long: bool = False) -> Tracker:
        return _EntityTracker(self, is_long=is_long)


class _EntityTracker(Tracker):
    def __init__(self, rules: EntityDecoder, *, is_long: bool) -> None:
        super().__init__(rules.memory, is_long=is_long)
        self.rules = rules
        self.agreement = rules.agreement and Agreement(rules.agreement)
        has_cast = is_long or rules.characters
        self.cast = Cast(rules.cast, rules.characters) if rules.cast and has_cast else None
        self.conversation = Conversation()

    def decode(self, passage: Passage) -> tuple[Choices, list[Entity]]:
        return _Decisions(self, passage).run()

    def forget(self, passage: Passage, *, next_start: int) -> list[int]:
        if self.cast:
            self.cast.forget(self.limits.importance)
        return super().forget(passage, next_start=next_start)

    def forms(self) -> Iterable[Form]:
        return self.cast.forms.values() if self.cast else ()

    def describe(self) -> State:
        listed = self.rules.characters
        return {"decoder": " ".join(self._parts()), "cast file": listed and listed.aliases}

    def to_state(self, table: EntityTable) -> State:
        own = {name: part.to_state(table) for name, part in self._parts().items()}
        return super().to_state(table) | own

    def restore(self, state: State, table: EntityTable) -> None:
        super().restore(state, table)
        for name, part in self._parts().items():
            part.restore(state[name], table)

    def _parts(self) -> dict[str, Agreement | Cast | Conversation]:
        names = ("agreement", "cast", "conversation")
        return {name: part for name in names if (part := getattr(self, name))}


class _Decisions:
    """Those of one passage."""

    def __init__(self, tracker: _EntityTracker, passage: Passage) -> None:
        self.tracker, self.passage = tracker, passage
        self.rules, self.agreement, self.cast = tracker.rules, tracker.agreement, tracker.cast
        self.roles = find_roles(passage)
        self.evidence = Evidence(passage.ranking, tracker.rows, self._admits, self.rules.evidence)
        # First, as it rules some mentions out.
        names = find_names(passage, self.roles, self.cast) if self.cast else {}
        self.assignment = Assignment(tracker, passage)
        self.names = {m: name for m, name in names.items() if self.assignment.is_new[m]}
        self.earlier_uses: dict[int, int] = {}  # of the same name
        self.parts: dict[int, list[Row]] = {}  # by the first mention of each group
        self.groups: dict[frozenset[Entity], Entity] = {}  # by their parts

    def run(self) -> tuple[Choices, list[Entity]]:
        passage, dialogue = self.passage, self._dialogue()
        for mention in np.flatnonzero(passage.usable).tolist():
            if dialogue:
                dialogue.hear_up_to(passage.spans[mention][0])
            # Nobody calls themselves "he".
            is_third = self.roles[mention].person in (MASCULINE, FEMININE)
            self._decide(
                [mention], None, dialogue.speaker_of(mention) if dialogue and is_third else ()
            )
        voices = dialogue.finish() if dialogue else {}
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
        choices, entities = self.assignment.result(antecedents, log_odds, self.parts)
        places = self.assignment.places
        listed = {places[m]: name.character for m, name in self.names.items() if name.character}
        choices.stands_alone[[place - self.tracker.n_mentions for place in listed]] = True
        return replace(choices, voices=voices, characters=listed), entities

    def _dialogue(self) -> Dialogue | None:
        passage, scorer, assignment = self.passage, self.rules.dialogue, self.assignment
        if not (scorer and passage.quotations):
            return None
        script = script_of(passage)
        spoken = {mention for turn in script.turns for mention in turn.speaker + turn.listener}
        outlook = Outlook(assignment, self.evidence, self._bearer, spoken)
        casting = Casting(passage, script, self.roles, outlook, assignment.offset)
        conversation = self.tracker.conversation
        return Dialogue(
            passage, script, casting, scorer, conversation, assignment, self._decide, self._admits
        )

    def _bearer(self, mention: int) -> Entity | None:
        """The entity that already has the mention's name, or whose "I" it is."""
        if self.cast and mention in self.names:
            return self.cast.bearer(self.names[mention])
        return self.agreement.required(self.roles[mention]) if self.agreement else None

    def _decide(
        self, mentions: Sequence[int], expected: Entity | None = None, but: Sequence[Entity] = ()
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
            or self.evidence.likeliest(waiting, but=but, fame=self._fame(waiting[0]))
            or self._unfamiliar_name(waiting[0])
        )
        if waiting[0] in self.names:
            entity = self._named(waiting[0], entity)
        entity = entity or self.tracker.new_entity()
        for mention in waiting:
            self._add(mention, entity)
        return entity

    def _fame(self, mention: int) -> float:
        role = self.roles[mention]
        is_gossip = role.is_quoted and role.person in (MASCULINE, FEMININE)
        return self.rules.fame if is_gossip and self.tracker.is_long else 0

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
        """A "he" or "she" with nobody to refer to shows that a doubtful word was a name.

        A model that knows names leaves such a pronoun unlinked on purpose: "Mary came. He sat."
        """
        passage = self.passage
        if self.roles[mention].person not in (MASCULINE, FEMININE) or passage.ranking.knows_names:
            return None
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
        if (earlier := cast.last_use(name)) is not None:
            self.earlier_uses[mention] = earlier
        if name not in cast.forms:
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
