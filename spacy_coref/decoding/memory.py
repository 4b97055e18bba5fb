"""Which earlier mentions a long text's later ones can still be linked to."""

from collections.abc import Sequence
from dataclasses import dataclass

from spacy_coref.decoding.entity import Entity


@dataclass(frozen=True)
class Row:
    """A mention that has its entity."""

    entity: Entity
    mention: int  # in the whole text
    is_pronoun: bool


@dataclass(frozen=True)
class MemoryLimits:
    # The latest mentions are all kept, as pronouns refer to those.
    n_recent: int = 300
    # Before them, samples of the important entities, as names and descriptions reach further.
    n_older: int = 900
    # Each mention keeps its entity as if it had been seen this many tokens later.
    tokens_per_mention: int = 3000
    # Or else the heroes of earlier books in a stream would never make room.
    max_credit: int = 300_000

    def importance(self, entity: Entity) -> int:
        return entity.last_seen + min(self.tokens_per_mention * (entity.size - 1), self.max_credit)

    def rows_to_keep(self, rows: Sequence[Row | None]) -> list[int]:
        """An entity's sample is its last pronoun and its last other mention."""
        filled = [(place, row) for place, row in enumerate(rows) if row]
        older, recent = filled[: -self.n_recent], filled[-self.n_recent :]
        samples = {(row.entity, row.is_pronoun): place for place, row in older}
        for _, row in recent:
            samples.pop((row.entity, row.is_pronoun), None)
        best = sorted(samples, key=lambda sample: -self.importance(sample[0]))[: self.n_older]
        return sorted([samples[sample] for sample in best] + [place for place, _ in recent])
