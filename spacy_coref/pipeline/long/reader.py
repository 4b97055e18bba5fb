"""A text of any length, read segment by segment in bounded memory."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from spacy_coref.annotations.context import get_info, set_info
from spacy_coref.decoding.clusters import Choices
from spacy_coref.decoding.entity import Entity
from spacy_coref.decoding.passage import Passage
from spacy_coref.models.contract import CorefModel, Memory, Task
from spacy_coref.models.schemes import Scheme
from spacy_coref.models.span_ranker import can_read_ahead, read_ahead
from spacy_coref.pipeline.long.segments import PARAGRAPH_BREAK, Segment
from spacy_coref.pipeline.settings import Settings
from spacy_coref.runtime.lanes import relay_in_lanes

# The end of each segment is read again with the next, as the encoder needs a pronoun's context.
_OVERLAP = 100


class _Step(NamedTuple):
    segment: Segment
    n_seen: int  # how many of its first tokens ended the one before
    next_start: int  # where the part starts that the next one repeats


class Reader:
    def __init__(self, model: CorefModel, scheme: Scheme, settings: Settings) -> None:
        self.model = model
        self.scheme = scheme
        self.settings = settings
        self.tracker = settings.decoder.start(is_long=True)
        self.memory: Memory | None = None
        self.overlap = Segment()

    def read(
        self, doc: Doc, advance: Callable[[int], None] | None = None
    ) -> tuple[Choices, list[Entity]]:
        """The choices for the next part of the text, and each mention's entity.

        Spans and antecedents count from the start of this Doc. `advance` gets each segment's size.
        """
        text = Segment.of(doc, self.settings.mentions_key)
        n_tokens, n_mentions = self.tracker.n_tokens, self.tracker.n_mentions
        steps = list(self._plan(text))

        def decide(prepared: tuple[_Step, Task]) -> tuple[Choices, list[Entity]]:
            result = self._decide(*prepared)
            if advance:
                advance(len(prepared[0].segment) - prepared[0].n_seen)
            return result

        prepare = partial(self._prepare, source=doc)
        if can_read_ahead(self.model):
            results = relay_in_lanes(prepare, decide, steps)
        else:
            results = [decide(prepare(step)) for step in steps]
        entities = [entity for _, own in results for entity in own]
        if len(doc):
            self.overlap += PARAGRAPH_BREAK
            self.tracker.n_tokens += len(PARAGRAPH_BREAK)
        choices = Choices.join([Choices.empty(), *(choices for choices, _ in results)])
        choices = replace(
            choices,
            spans=choices.spans - n_tokens,
            antecedents=choices.antecedents - n_mentions,
            parts={
                mention - n_mentions: [part - n_mentions for part in own]
                for mention, own in choices.parts.items()
            },
            voices={token - n_tokens: voice for token, voice in choices.voices.items()},
            characters={m - n_mentions: name for m, name in choices.characters.items()},
            # Names have been grouped again since the earlier segments.
            entities=np.array([entity.identity.number for entity in entities], np.int64),
        )
        return choices, entities

    def _plan(self, text: Segment) -> Iterator[_Step]:
        overlap = self.overlap
        for own in text.split(self.settings.segment_length):
            segment = overlap + own
            if again := max(len(segment) - _OVERLAP, 0):
                low, high = max(again - _OVERLAP // 2, 1), again + _OVERLAP // 2
                again = segment.best_cut(again, low, high)
            yield _Step(segment, len(overlap), again)
            overlap = segment.part(again, len(segment))

    def _prepare(self, step: _Step, *, source: Doc) -> tuple[_Step, Task]:
        """All that does not depend on the segments before."""
        doc = step.segment.to_doc(source.vocab)
        if info := get_info(source):  # it has the genre
            set_info(doc, info)
        given = None if self.settings.mentions_key is None else step.segment.mentions
        vectors = read_ahead(self.model, doc) if can_read_ahead(self.model) else None
        return step, Task(doc, self.scheme, given, next_start=step.next_start, vectors=vectors)

    def _decide(self, step: _Step, task: Task) -> tuple[Choices, list[Entity]]:
        outcome = self.model.predict([replace(task, memory=self.memory)])
        is_given = task.mentions is not None
        passage = Passage(task.doc, outcome.rankings[0], may_cross=is_given, n_seen=step.n_seen)
        result = self.tracker.read(passage)
        kept = self.tracker.forget(passage, next_start=step.next_start)
        self.memory = outcome.memory.keep(kept) if outcome.memory else None
        self.overlap = step.segment.part(step.next_start, len(step.segment))
        return result
