"""A text of any length, read segment by segment in bounded memory."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from spacy.tokens import Doc

from spacy_coref.annotations.context import get_info, set_info
from spacy_coref.decoding.clusters import Choices
from spacy_coref.decoding.entity import Entity
from spacy_coref.decoding.passage import Passage
from spacy_coref.models.contract import CorefModel, Memory, Task
from spacy_coref.models.schemes import Scheme
from spacy_coref.pipeline.long.segments import PARAGRAPH_BREAK, Segment
from spacy_coref.pipeline.settings import Settings

# The end of each segment is read again with the next, as the encoder needs a pronoun's context.
_OVERLAP = 100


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
        decided, entities = [Choices.empty()], []
        for segment in text.split(self.settings.segment_length):
            choices, own = self._read_segment(self.overlap + segment, doc)
            decided.append(choices)
            entities += own
            if advance:
                advance(len(segment))
        if len(doc):
            self.overlap += PARAGRAPH_BREAK
            self.tracker.n_tokens += len(PARAGRAPH_BREAK)
        choices = Choices.join(decided)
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

    def _read_segment(self, segment: Segment, source: Doc) -> tuple[Choices, list[Entity]]:
        doc, is_given = segment.to_doc(source.vocab), self.settings.mentions_key is not None
        again = max(len(segment) - _OVERLAP, 0)
        if again:
            again = segment.best_cut(again, max(again - _OVERLAP // 2, 1), again + _OVERLAP // 2)
        if info := get_info(source):  # it has the genre
            set_info(doc, info)
        given = segment.mentions if is_given else None
        task = Task(doc, self.scheme, given, memory=self.memory, next_start=again)
        outcome = self.model.predict([task])
        passage = Passage(doc, outcome.rankings[0], may_cross=is_given, n_seen=len(self.overlap))
        result = self.tracker.read(passage)
        kept = self.tracker.forget(passage, next_start=again)
        self.memory = outcome.memory.keep(kept) if outcome.memory else None
        self.overlap = segment.part(again, len(segment))
        return result
