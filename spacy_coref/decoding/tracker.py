"""What every decoder does: give each mention an entity, and remember a bounded number of them."""

import functools
import itertools
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from spacy_coref.decoding.cast.forms import Form
from spacy_coref.decoding.clusters import NO_ANTECEDENT, Choices, untyped
from spacy_coref.decoding.entity import Entity
from spacy_coref.decoding.memory import MemoryLimits, Row
from spacy_coref.decoding.passage import Passage
from spacy_coref.decoding.snapshot import EntityTable, State

# A log-odds for a link that a rule made, where the model had no candidate in that entity.
_BY_RULE = 1.0
# A candidate with a lower score has a 50th of the dummy's weight.
_UNLIKELY = -4.0


class Decoder(Protocol):
    """What the component's `decoder` setting takes."""

    def start(self, *, is_long: bool = False) -> "Tracker":
        """A tracker for one text, which comes in several passages if it is long."""


class Tracker(ABC):
    def __init__(self, limits: MemoryLimits, *, is_long: bool) -> None:
        self.limits, self.is_long = limits, is_long
        self.n_mentions = self.n_tokens = 0
        # Those of the model's memory, and then one for each mention of the passage.
        self.rows: list[Row | None] = []
        self._n_entities = 0
        # The rows of the mentions that the next passage will show again, by their spans there.
        self._pinned: dict[tuple[int, int], Row] = {}

    @abstractmethod
    def decode(self, passage: Passage) -> tuple[Choices, list[Entity]]:
        """Fill in an `Assignment` for a passage that has mentions, and return its result."""

    def read(self, passage: Passage) -> tuple[Choices, list[Entity]]:
        """Spans count from the start of the text, and antecedents from its first mention."""
        self.rows += [self._pinned.get((start, end)) for start, end in passage.spans]
        choices, entities = self.decode(passage) if passage.spans else (Choices.empty(), [])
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
        kept = self.limits.rows_to_keep(self.rows)
        self.rows = [self.rows[place] for place in kept]
        return kept

    def forms(self) -> Iterable[Form]:
        """The forms of names that it knows, if it keeps a cast."""
        return ()

    def new_entity(self) -> Entity:
        self._n_entities += 1
        return Entity(self._n_entities - 1)

    def describe(self) -> State:
        """The settings that a saved state depends on."""
        return {"decoder": "plain"}

    def to_state(self, table: EntityTable) -> State:
        """What it knows between two passages. A tracker that knows more adds its own."""

        def stored(row: Row | None) -> tuple | None:
            return (table.refer(row.entity), row.mention, row.is_pronoun) if row else None

        return {
            "counts": [self.n_mentions, self.n_tokens, self._n_entities],
            "rows": [stored(row) for row in self.rows],
            "pinned": [(span, stored(row)) for span, row in self._pinned.items()],
        }

    def restore(self, state: State, table: EntityTable) -> None:
        self.n_mentions, self.n_tokens, self._n_entities = state["counts"]
        self.rows = [row and Row(table[row[0]], *row[1:]) for row in state["rows"]]
        self._pinned = {(a, b): Row(table[row[0]], *row[1:]) for (a, b), row in state["pinned"]}


class Assignment:
    """The entities that a passage's mentions have so far. Mentions count from its first."""

    def __init__(self, tracker: Tracker, passage: Passage) -> None:
        self._tracker, self._passage = tracker, passage
        self.offset = tracker.n_tokens - passage.n_seen  # of the passage in the whole text
        self.first_row = len(tracker.rows) - len(passage.spans)
        self.is_new = passage.usable & (passage.ranking.spans[:, 0] >= passage.n_seen)
        places = tracker.n_mentions + np.cumsum(self.is_new) - 1
        # Each new mention's number in the whole text.
        self.places: list[int] = np.where(self.is_new, places, NO_ANTECEDENT).tolist()

    def entity_of(self, mention: int) -> Entity | None:
        row = self._tracker.rows[self.first_row + mention]
        return row.entity if row else None

    def add(self, mention: int, entity: Entity) -> None:
        passage = self._passage
        start = passage.spans[mention][0]
        first, word = passage.doc[start], passage.word_of(mention)
        is_pronoun = bool(word) and (first.is_stop or word in passage.lexicon.personal_pronouns)
        self._tracker.rows[self.first_row + mention] = Row(entity, self.places[mention], is_pronoun)
        entity.size += 1
        entity.last_seen = self.offset + start
        # Only a stream needs a label, and finding one takes time.
        if self._tracker.is_long and not (entity.label and (entity.is_described or is_pronoun)):
            entity.label, entity.is_described = passage.text_of(mention), not is_pronoun

    def links(self) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """Each mention's best antecedent in the entity that it got, and that entity's log-odds.

        log-odds(i) = log Σ_{j in the entity} e^s(i, j) − log (1 + Σ_{other j} e^s(i, j))
        """
        ranking, rows = self._passage.ranking, self._tracker.rows
        candidates = ranking.antecedents
        table = [(r.entity.identity.number, r.mention) if r else (-1, -1) for r in rows]
        identities, mentions = np.array(table, np.int64).T
        scores = np.where(identities[candidates] >= 0, ranking.scores, -np.inf)
        agrees = identities[candidates] == identities[self.first_row :, None]
        ranks = np.where(agrees, scores, -np.inf).argmax(1)
        best = np.take_along_axis(candidates, ranks[:, None], axis=1)[:, 0]
        agrees |= self._other_bounds(agrees, scores)
        against = np.logaddexp(0, np.logaddexp.reduce(np.where(agrees, -np.inf, scores), axis=1))
        log_odds = np.logaddexp.reduce(np.where(agrees, scores, -np.inf), axis=1) - against
        has_link = np.isfinite(log_odds)
        antecedents = np.where(has_link, mentions[best], NO_ANTECEDENT)
        return antecedents, np.where(has_link, log_odds, _BY_RULE).astype(np.float64)

    def _other_bounds(self, agrees: NDArray[np.bool_], scores: NDArray) -> NDArray[np.bool_]:
        """For each pronoun, the candidates that have the same head as one in its entity.

        To be torn between "Lind" and "Judge Lind" is not to doubt who "she" is.
        """
        passage, same = self._passage, np.zeros_like(agrees)
        mentions = passage.ranking.antecedents - self.first_row
        is_likely = (scores > _UNLIKELY) & (mentions >= 0)
        is_torn = (is_likely & agrees).any(1) & (is_likely & ~agrees).any(1)
        head_of = functools.cache(passage.head_of)
        for mention in np.flatnonzero(is_torn).tolist():
            if passage.word_of(mention) in passage.lexicon.personal_pronouns:
                heads = {r: head_of(mentions[mention, r]) for r in is_likely[mention].nonzero()[0]}
                own = {head.i for rank, head in heads.items() if head and agrees[mention, rank]}
                same[mention, [r for r, head in heads.items() if head and head.i in own]] = True
        return same

    def result(
        self,
        antecedents: NDArray[np.int64],
        log_odds: NDArray[np.float64],
        parts: dict[int, list[Row]] | None = None,
    ) -> tuple[Choices, list[Entity]]:
        """For the mentions that the passage before did not show. `parts` is by mention."""
        ranking, new = self._passage.ranking, self.is_new
        rows = itertools.compress(self._tracker.rows[self.first_row :], new)
        entities = [row.entity for row in rows if row]
        choices = Choices(
            spans=ranking.spans[new] + self.offset,
            entities=np.array([entity.identity.number for entity in entities], np.int64),
            antecedents=antecedents[new],
            log_odds=log_odds[new],
            stands_alone=ranking.mention_scores[new] > 0,
            types=untyped(len(entities)) if ranking.types is None else ranking.types[new],
            parts={
                self.places[mention]: [row.mention for row in own]
                for mention, own in (parts or {}).items()
                if new[mention]
            },
        )
        return choices, entities
