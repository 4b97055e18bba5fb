"""Which earlier mentions a long text's later ones can still be linked to."""

from collections.abc import Sequence
from dataclasses import dataclass

from spacy_coref.decoding.entity import Entity

# The memory holds the latest mentions, and before those a sample of each important entity.
RECENT_ROWS, OLDER_ROWS = 300, 900


@dataclass(frozen=True)
class Row:
    """A mention that has its entity."""

    entity: Entity
    mention: int  # in the whole text
    is_pronoun: bool


def rows_to_keep(rows: Sequence[Row | None]) -> list[int]:
    """An entity's sample is its last pronoun and its last other mention."""
    filled = [(place, row) for place, row in enumerate(rows) if row]
    older, recent = filled[:-RECENT_ROWS], filled[-RECENT_ROWS:]
    samples = {(row.entity, row.is_pronoun): place for place, row in older}
    for _, row in recent:
        samples.pop((row.entity, row.is_pronoun), None)
    best = sorted(samples, key=lambda sample: -sample[0].importance)[:OLDER_ROWS]
    return sorted([samples[sample] for sample in best] + [place for place, _ in recent])
