"""Giving each mention an entity, passage by passage, with a bounded memory of earlier ones."""

import itertools
from collections.abc import Sequence

import numpy as np

from spacy_coref.decoding.agreement import Agreement
from spacy_coref.decoding.cast import Cast
from spacy_coref.decoding.clusters import NO_ANTECEDENT, Choices
from spacy_coref.decoding.dialogue.conversation import Conversation
from spacy_coref.decoding.dialogue.turns import Floor, Turn
from spacy_coref.decoding.entity import Entity
from spacy_coref.decoding.evidence import Evidence
from spacy_coref.decoding.memory import Row, rows_to_keep
from spacy_coref.decoding.passage import Passage
from spacy_coref.text.lexicon import FEMININE, MASCULINE

# The least log-odds of a link between two uses of one name.
_BY_NAME = 4.0


class Tracker:
    """With a cast, each form of a name keeps to one entity, which long texts need."""

    def __init__(self, cast: Cast | None = None) -> None:
        self.cast = cast
        self.agreement = Agreement()
        self.n_mentions = self.n_tokens = 0
        # Those of the model's memory, and then one for each mention of the passage.
        self.rows: list[Row | None] = []
        self._numbers = itertools.count()
        # The rows of the mentions that the next passage will show again, by their spans there.
        self._pinned: dict[tuple[int, int], Row] = {}

    def read(self, passage: Passage) -> tuple[Choices, list[Entity]]:
        """Spans count from the start of the text, and antecedents from its first mention."""
        self.rows += [self._pinned.get((start, end)) for start, end in passage.spans]
        choices, entities = (
            _Reading(self, passage).run() if passage.spans else (Choices.empty(), [])
        )
        self.n_mentions += len(entities)
        self.n_tokens += len(passage.doc) - passage.n_seen
        return choices, entities

    def forget(self, passage: Passage, *, next_start: int) -> list[int]:
        """Bound the memory, and return the rows that stay."""
        self._pinned = {}
        for place, (start, end) in enumerate(passage.spans, len(self.rows) - len(passage.spans)):
            if start >= next_start and (row := self.rows[place]):
                self._pinned[start - next_start, end - next_start] = row
                self.rows[place] = None
        if self.cast:
            self.cast.forget()
        kept = rows_to_keep(self.rows)
        self.rows = [self.rows[place] for place in kept]
        return kept

    def new_entity(self) -> Entity:
        return Entity(next(self._numbers))


class _Reading:
    """The decisions of one passage. Mentions are counted from its first."""

    def __init__(self, tracker: Tracker, passage: Passage) -> None:
        self.tracker, self.passage = tracker, passage
        self.first_row = len(tracker.rows) - len(passage.spans)
        self.offset = tracker.n_tokens - passage.n_seen
        self.roles = roles = passage.roles()
        self.evidence = Evidence(
            passage.ranking, tracker.rows, lambda e, m: tracker.agreement.admits(e, roles[m])
        )
        names = passage.names(tracker.cast.words) if tracker.cast else {}
        self.is_new = passage.usable & (passage.ranking.spans[:, 0] >= passage.n_seen)
        self.names = {mention: name for mention, name in names.items() if self.is_new[mention]}
        places = tracker.n_mentions + np.cumsum(self.is_new) - 1
        self.places: list[int] = np.where(self.is_new, places, NO_ANTECEDENT).tolist()
        self.earlier_uses: dict[int, int] = {}
        self.parts: dict[int, list[Row]] = {}  # by the first mention of each group
        self.groups: dict[frozenset[Entity], Entity] = {}  # by their parts
        self.conversation = Conversation()

    def run(self) -> tuple[Choices, list[Entity]]:
        turns = self.passage.turns()[::-1]
        for mention in np.flatnonzero(self.passage.usable).tolist():
            while turns and turns[-1].start <= self.passage.spans[mention][0]:
                self._hear(turns.pop())
            self._decide([mention])
        if cast := self.tracker.cast:
            cast.regroup(self.passage.meetings(self.names))

        rows = itertools.compress(self.tracker.rows[self.first_row :], self.is_new)
        entities = [row.entity for row in rows if row]
        antecedents, log_odds = self.evidence.links()
        for mention, earlier in self.earlier_uses.items():
            antecedents[mention], log_odds[mention] = earlier, max(log_odds[mention], _BY_NAME)
        ranking, new = self.passage.ranking, self.is_new
        for mention in self.parts:
            log_odds[mention] = ranking.splits[mention].score
        choices = Choices(
            spans=ranking.spans[new] + self.offset,
            entities=np.array([entity.identity.number for entity in entities], np.int64),
            antecedents=antecedents[new],
            log_odds=log_odds[new],
            stands_alone=ranking.mention_scores[new] > 0,
            parts={
                self.places[mention]: [row.mention for row in parts]
                for mention, parts in self.parts.items()
                if new[mention]
            },
        )
        return choices, entities

    def _hear(self, turn: Turn) -> None:
        if turn.floor is Floor.OPEN:
            self.conversation = Conversation()
        talk = Conversation() if turn.floor is Floor.ASIDE else self.conversation
        # The model is surer of a tag than of any "I", so those get no vote on it.
        expected = talk.next_speaker(turn) if turn.tag is None else self._decide([turn.tag])
        speaker = self._decide(turn.speaker, expected, but=talk.not_next(turn))
        talk.hear(turn, speaker)
        self._decide(turn.listener, but=speaker)

    def _decide(
        self, mentions: Sequence[int], expected: Entity | None = None, *, but: Entity | None = None
    ) -> Entity | None:
        """Give these mentions one entity: the expected one, if any. A name comes alone."""
        rows = [self.tracker.rows[self.first_row + mention] for mention in mentions]
        waiting = [mention for mention, row in zip(mentions, rows, strict=True) if not row]
        entity = next((row.entity for row in rows if row), expected)
        if not waiting:
            return entity
        entity = (
            entity
            or self.tracker.agreement.required(self.roles[waiting[0]])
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
        if self.roles[mention].person in (MASCULINE, FEMININE):
            for place in self.evidence.candidates(mention):
                row, candidate = self.tracker.rows[place], place - self.first_row
                if not row or row.entity.size > 1 or candidate < 0:
                    continue
                if self.passage.is_unfamiliar(candidate):
                    return row.entity
        return None

    def _named(self, mention: int, chosen: Entity | None) -> Entity:
        cast, name = self.tracker.cast, self.names[mention]
        assert cast
        if name in cast.forms:
            self.earlier_uses[mention] = cast.forms[name].last_use
        else:
            # A new name may take over the chosen entity, if that has none.
            entity = chosen if chosen and not chosen.name else self.tracker.new_entity()
            entity.label, entity.is_described = self.passage.text_of(mention), True
            cast.add(name, entity)
        return cast.use(name, self.places[mention], self.evidence.weights(mention))

    def _add(self, mention: int, entity: Entity) -> None:
        passage, cast = self.passage, self.tracker.cast
        start = passage.spans[mention][0]
        is_pronoun = bool(passage.word_of(mention)) and passage.doc[start].is_stop
        self.tracker.rows[self.first_row + mention] = Row(entity, self.places[mention], is_pronoun)
        entity.size += 1
        entity.last_seen = self.offset + start
        self.tracker.agreement.record(entity, self.roles[mention])
        if cast:
            cast.notice(entity)
            if not entity.label or not (entity.is_described or is_pronoun):
                entity.label, entity.is_described = passage.text_of(mention), not is_pronoun
