"""Gives each turn a speaker and a listener, and with them its "I" and "you" their entities."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import NamedTuple

from spacy_coref.decoding.clusters import Voice
from spacy_coref.decoding.dialogue.casting import Casting
from spacy_coref.decoding.dialogue.conversation import Conversation, Exchange, Party
from spacy_coref.decoding.dialogue.scorer import Scorer
from spacy_coref.decoding.dialogue.turns import Floor, Script, Turn
from spacy_coref.decoding.entity import Entity
from spacy_coref.decoding.passage import Passage
from spacy_coref.decoding.tracker import Assignment
from spacy_coref.text.quotations import MAX_PAUSE

# Gives mentions one entity: the expected one if there is any, and never the excluded ones.
Decide = Callable[[Sequence[int], Entity | None, Sequence[Entity]], Entity | None]


# A less likely speaker does not overrule the model.
_LIKELY = 0.5


class _Verdict(NamedTuple):
    speaker: Party | None
    listener: Party | None
    probability: float  # of the speaker
    rivals: Sequence[tuple[Party | None, float]] = ()  # every party, and its probability


@dataclass
class Dialogue:
    """That of one passage. Each turn is heard before the mentions in it are decided."""

    passage: Passage
    script: Script
    casting: Casting
    scorer: Scorer
    conversation: Conversation
    assignment: Assignment
    decide: Decide
    admits: Callable[[Entity, int], bool]

    def __post_init__(self) -> None:
        self._turns = list(filter(self._is_speech, self.script.turns))
        self._verdicts: dict[Turn, _Verdict] = {}
        self._speakers: list[tuple[Turn, Party, float]] = []
        self._n_heard = 0

    def _is_speech(self, turn: Turn) -> bool:
        start, end = (self.assignment.offset + token for token in self.script.tokens(turn))
        return self.scorer.is_speech(self.casting.cues.traits(turn), (start, end))

    def hear_up_to(self, token: int) -> None:
        turns = self._turns
        while self._n_heard < len(turns) and self.script.tokens(turns[self._n_heard])[0] <= token:
            self._hear(self._n_heard)
            self._n_heard += 1

    def speaker_of(self, mention: int) -> list[Entity]:
        """Whoever says this word, if it is in a speech and that is likely."""
        start = self.passage.spans[mention][0]
        turn = self.script.owners.get(bisect_left(self.script.words, start, key=lambda w: w.i))
        verdict = self._verdicts.get(turn) if turn else None
        return self._known(verdict.speaker) if verdict and verdict.probability >= _LIKELY else []

    def _hear(self, number: int) -> None:
        turn = self._turns[number]
        self.conversation.settle(self.assignment.entity_of)
        if self.script.tokens(turn)[0] < self.passage.n_seen:
            self._overhear(turn)
            return
        if turn not in self._verdicts:
            self._judge(number)
        speaker, listener, probability, rivals = self._verdicts[turn]
        likely = speaker if probability >= _LIKELY else None
        if turn.tag is not None:
            speaker = self._tag(turn.tag, likely)
        elif self.casting.has_antecedent(turn.speaker):
            speaker = likely
        speaker = self._join(turn.speaker, speaker, None)
        if isinstance(speaker, Entity):
            probability = self._probability(speaker, rivals)
        if speaker is not None:
            self._speakers.append((turn, speaker, probability))
        listener = self._join(turn.listener, listener, speaker)
        self._verdicts[turn] = _Verdict(speaker, listener, probability)
        if turn.floor is not Floor.ASIDE:
            last, end = turn.quotations[-1], self.assignment.offset + self.script.tokens(turn)[1]
            is_closed = last.is_closed or not self.script.words[last.start].is_quote
            self.conversation.add(
                Exchange(speaker, listener, end, is_closed, turn.asks, turn.is_story)
            )

    def _judge(self, number: int) -> None:
        """This turn and the next few, in the light of those that follow."""
        turns = [first := self._turns[number]]
        if first.floor is not Floor.ASIDE:
            later = (turn for turn in self._turns[number + 1 :] if turn.floor is not Floor.ASIDE)
            rest = takewhile(lambda turn: turn.floor is not Floor.OPEN, later)
            turns += islice(rest, self.scorer.n_ahead - 1)
        scene = self.casting.scene(turns, self._floor(first), self.conversation)
        found = self.scorer.states(scene)[-len(turns) :]
        for turn, states in zip(turns[: self.scorer.n_decided], found, strict=False):
            rivals = list(zip(scene.parties, states.sum(1).tolist(), strict=True))
            speaker = int(states.sum(1).argmax())
            parties = scene.parties[speaker], scene.parties[int(states[speaker].argmax())]
            self._verdicts[turn] = _Verdict(*parties, rivals[speaker][1], rivals)

    def _probability(self, speaker: Entity, rivals: Sequence[tuple[Party | None, float]]) -> float:
        """The model may have chosen another than the likeliest party, or none of them."""
        own = [
            p for party, p in rivals for e in self._known(party) if e.identity is speaker.identity
        ]
        return min(sum(own or (p for party, p in rivals if party is None)), 1.0)

    def _tag(self, tag: int, speaker: Party | None) -> Entity | None:
        """The model often takes "she said" or "said the girl" for the one who spoke last."""
        entity = None if self.casting.is_name(tag) or speaker == tag else self._entity(speaker, ())
        return self.decide([tag], entity if entity and self.admits(entity, tag) else None, ())

    def _known(self, party: Party | None) -> list[Entity]:
        entity = self.assignment.entity_of(party) if isinstance(party, int) else party
        return [entity] if entity else []

    def _entity(self, party: Party | None, but: Sequence[Entity]) -> Entity | None:
        return self.decide([party], None, but) if isinstance(party, int) else party

    def _join(self, pronouns: list[int], party: Party | None, but: Party | None) -> Party | None:
        if not pronouns:
            return party
        excluded = self._known(but)
        entity = self._entity(party, excluded)
        is_taken = entity and any(entity.identity is other.identity for other in excluded)
        return self.decide(pronouns, None if is_taken else entity, excluded)

    def finish(self) -> dict[int, Voice]:
        """The speakers, by the first token of each quotation, once every mention has its entity."""
        self.hear_up_to(len(self.passage.doc))
        self.conversation.settle(self.assignment.entity_of)
        found = {}
        for turn, party, probability in self._speakers:
            entity = self.assignment.entity_of(party) if isinstance(party, int) else party
            assert entity
            for quotation in turn.quotations:
                start = self.assignment.offset + self.script.words[quotation.start].i
                found[start] = Voice(entity, round(probability, 4))
        return found

    def _overhear(self, turn: Turn) -> None:
        """The passage before heard this turn, but may have ended in the middle of it."""
        if self.script.tokens(turn)[1] > self.passage.n_seen and self.conversation.exchanges:
            last = self.conversation.exchanges[-1]
            self._join(turn.listener, last.listener, self._join(turn.speaker, last.speaker, None))

    def _floor(self, turn: Turn) -> Floor:
        """A passage's first turn may follow one whose opening mark was in the passage before."""
        if turn.floor is not Floor.OPEN or not self.conversation.exchanges:
            return turn.floor
        last, start = self.conversation.exchanges[-1], self.script.tokens(turn)[0]
        between = self.passage.doc[max(last.end - self.assignment.offset, 0) : start]
        if self.assignment.offset + start - last.end > MAX_PAUSE:
            return Floor.OPEN
        if any(not token.is_space for token in between):
            return Floor.PAUSED
        return Floor.PASSED if last.is_closed else Floor.CONTINUED
