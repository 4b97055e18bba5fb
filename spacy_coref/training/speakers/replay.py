"""A model's scores for a text, kept so that decoders can read it again without the model."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from spacy.tokens import Doc

from spacy_coref.decoding.clusters import Choices
from spacy_coref.decoding.entity import Entity
from spacy_coref.decoding.memory import MemoryLimits, Row
from spacy_coref.decoding.passage import Passage
from spacy_coref.decoding.tracker import Decoder, Tracker
from spacy_coref.models.contract import Ranking
from spacy_coref.pipeline.component import NeuralCoref
from spacy_coref.pipeline.predicting import choose


@dataclass
class Step:
    """One passage. The last two are None if it is the whole text."""

    doc: Doc
    ranking: Ranking
    n_seen: int
    next_start: int | None = None
    kept: list[int] | None = None  # the rows that the model had as its memory for the next


def record(component: NeuralCoref, doc: Doc) -> list[Step]:
    recorder = _Recorder(component.settings.decoder)
    choose(component.trained, [doc], replace(component.settings, decoder=recorder))
    return recorder.steps


def replay(steps: Sequence[Step], decoder: Decoder) -> tuple[Choices, list[Entity]]:
    """The choices for the whole text. The memory keeps the mentions that it kept when recorded."""
    tracker = decoder.start(is_long=steps[0].kept is not None)
    decided, entities = [], []
    for step in steps:
        passage = Passage(step.doc, step.ranking, may_cross=False, n_seen=step.n_seen)
        choices, own = tracker.read(passage)
        decided.append(choices)
        entities += own
        if step.kept is not None and step.next_start is not None:
            tracker.limits = _SameRows(kept=step.kept)
            tracker.forget(passage, next_start=step.next_start)
    choices = Choices.join(decided)
    choices.entities[:] = [entity.identity.number for entity in entities]
    return choices, entities


@dataclass(frozen=True)
class _SameRows(MemoryLimits):
    kept: list[int] = field(default_factory=list)

    def rows_to_keep(self, rows: Sequence[Row | None]) -> list[int]:
        return self.kept


class _Recorder(Tracker):
    """A decoder for one text, and its own tracker. It leaves the work to another."""

    def __init__(self, decoder: Decoder) -> None:
        super().__init__(MemoryLimits(), is_long=False)
        self._decoder = decoder
        self.steps: list[Step] = []

    def start(self, *, is_long: bool = False) -> Tracker:
        self._tracker = self._decoder.start(is_long=is_long)
        return self

    def decode(self, passage: Passage) -> tuple[Choices, list[Entity]]:
        return self._tracker.decode(passage)

    def read(self, passage: Passage) -> tuple[Choices, list[Entity]]:
        self.steps.append(Step(passage.doc, passage.ranking, passage.n_seen))
        return self._tracker.read(passage)

    def forget(self, passage: Passage, *, next_start: int) -> list[int]:
        kept = self._tracker.forget(passage, next_start=next_start)
        self.steps[-1].next_start, self.steps[-1].kept = next_start, kept
        return kept
