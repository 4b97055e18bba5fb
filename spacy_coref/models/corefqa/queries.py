"""Questions and passages as wordpieces, and the encoder's vectors for them."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from spacy_coref.document import CorefError
from spacy_coref.models.contract import TokenSpan
from spacy_coref.models.encoder.transformer import TransformerEncoder, encode_windows
from spacy_coref.models.encoder.wordpieces import Wordpieces, pair_pieces, plain_pieces
from spacy_coref.models.encoder.words import Words

# The share of a question's first window that comes after its mention.
_AHEAD = 0.2
# The share of a window's size that an echo gets.
_ECHO = 0.3
_N_MARKERS = 2


@dataclass(frozen=True)
class Query:
    """One question beside one window of a text, as the encoder takes them."""

    ids: tuple[int, ...]
    focus: list[int]  # the pieces that stand for the question
    words: range  # those of the text that the window holds
    # Each (len(words),): their pieces among `ids`.
    starts: Tensor
    ends: Tensor


class Questioner:
    """Makes the queries for one text, whose spans count its words."""

    def __init__(self, encoder: TransformerEncoder, words: Words, pieces: Wordpieces) -> None:
        self.tokenizer = tokenizer = encoder.transformer.tokenizer
        self.pieces = pieces
        self.before, self.between, self.after = pair_pieces(tokenizer)
        # No text gives this piece: `<mask>` in a text is split like any other word.
        if (marker := tokenizer.mask_token_id) is None:
            raise CorefError(
                "CorefQA marks mentions with the mask token, and this encoder has none."
            )
        self.marker: int = marker
        room = min(encoder.window, encoder.backbone.max_pieces) - 2 * _N_MARKERS
        room -= len(self.before) + len(self.between) + len(self.after)
        self.question_size, self.passage_size = room // 5, room - room // 5
        # A sentence begins with its speaker's name, which lies between two words.
        openings = np.flatnonzero(words.opens_sentence)[1:]
        self.breaks = [0, *pieces.ends[openings - 1].tolist(), len(pieces.ids)]
        self.texts = [text.lower() for text in words.texts]
        self.occurrences: dict[str, list[int]] = defaultdict(list)
        for text, start in zip(self.texts, pieces.starts.tolist(), strict=True):
            if text[0].isalnum():
                self.occurrences[text].append(start)

    def about(self, span: TokenSpan, n_windows: int | None, n_echoes: int) -> list[Query]:
        """The mention's sentence, with markers around it, beside the windows nearest to it."""
        start, end = int(self.pieces.starts[span[0]]), int(self.pieces.ends[span[1] - 1])
        sentence = min(bisect_right(self.breaks, start), len(self.breaks) - 1)
        opening, closing = self.breaks[sentence - 1], max(self.breaks[sentence], end)
        # A long sentence is cut to the part around the mention. The passage has the rest.
        low = max(opening, min(start - self.question_size // 2, closing - self.question_size))
        high = min(closing, low + self.question_size)
        question = self._marked(low, high, start, min(end, high))
        focus = [i for i, piece in enumerate(question) if piece == self.marker]
        anchor = end + round(_AHEAD * self.passage_size) - self.passage_size
        windows = self._windows(anchor)[:n_windows]
        windows += self._echoes(span, min(window.start for window in windows))[:n_echoes]
        return [self._query(question, focus, window, (start, end)) for window in windows]

    def freely(self, text: str) -> Iterator[Query]:
        """A question in words, beside every window."""
        question = plain_pieces(text, self.tokenizer)
        limit = self.question_size + self.passage_size // 2
        if not 0 < len(question) < limit:
            raise CorefError(f"The question {text!r} is empty, or over {limit} wordpieces long.")
        size = min(self.passage_size, self.question_size + self.passage_size - len(question))
        for window in self._windows(0, size):
            yield self._query(question, range(len(question)), window, None)

    def _windows(self, anchor: int, size: int | None = None) -> list[range]:
        """Windows that overlap by half: the one at `anchor`, those before, and those after."""
        size = size or self.passage_size
        last, step = max(len(self.pieces.ids) - size, 0), max(size // 2, 1)
        anchor = min(max(anchor, 0), last)
        starts = chain(range(anchor, 0, -step), [0], range(anchor, last, step), [last])
        return [
            range(start, min(start + size, len(self.pieces.ids))) for start in dict.fromkeys(starts)
        ]

    def _echoes(self, span: TokenSpan, before: int) -> list[range]:
        """Short windows around the last use of each of the mention's words, the rarest first.

        Most antecedents that lie beyond the nearest window repeat a word.
        """
        reach, found = round(_ECHO * self.passage_size / 2), []
        for text in dict.fromkeys(self.texts[slice(*span)]):
            if n_earlier := bisect_left(places := self.occurrences.get(text, []), before):
                found.append((len(places), places[n_earlier - 1]))
        return [
            range(max(place - reach, 0), min(place + reach, len(self.pieces.ids)))
            for _, place in sorted(found)
        ]

    def _query(
        self, question: list[int], focus: Sequence[int], window: range, mention: TokenSpan | None
    ) -> Query:
        first = int(self.pieces.starts.searchsorted(window.start))
        words = range(first, int(self.pieces.ends.searchsorted(window.stop, side="right")))
        starts, ends = (
            own[words.start : words.stop] for own in (self.pieces.starts, self.pieces.ends)
        )
        passage = self.pieces.ids[window.start : window.stop]
        if mention and window.start <= mention[0] and mention[1] <= window.stop:
            passage = self._marked(window.start, window.stop, *mention)
            shifts = np.searchsorted(mention, starts, side="right")
            starts, ends = starts + shifts, ends + shifts
        opening = (*self.before, *question, *self.between)
        return Query(
            (*opening, *passage, *self.after),
            [len(self.before) + i for i in focus],
            words,
            *(torch.as_tensor(own + len(opening) - window.start) for own in (starts, ends)),
        )

    def _marked(self, low: int, high: int, start: int, end: int) -> list[int]:
        ids = self.pieces.ids
        return [*ids[low:start], self.marker, *ids[start:end], self.marker, *ids[end:high]]


def read_queries(
    encoder: TransformerEncoder, queries: Sequence[Query], train: bool
) -> Iterator[tuple[Tensor, Tensor]]:
    """For each: the question's vector, and its words' vectors, (n_words, width)."""
    encoded = encode_windows(encoder, [query.ids for query in queries], train)
    for number, query in enumerate(queries):
        output = encoded[number]
        totals = functional.pad(output.cumsum(0), (0, 0, 1, 0))
        counts = (query.ends - query.starts).clamp(min=1).to(output.device)
        yield (
            output[query.focus].mean(0),
            (totals[query.ends] - totals[query.starts]) / counts[:, None],
        )
