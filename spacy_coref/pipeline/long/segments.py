"""Text as plain columns, which can be cut and joined, and outlive their Doc."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from spacy_coref.annotations.context import SPEAKERS_KEY, find_speakers, get_given_mentions
from spacy_coref.models.contract import TokenSpan
from spacy_coref.text.sentences import SENTENCE_ENDS


@dataclass(frozen=True)
class Segment:
    words: list[str] = field(default_factory=list)
    spaces: list[bool] = field(default_factory=list)
    sent_starts: list[bool | int | None] = field(default_factory=list)
    speakers: list[str] = field(default_factory=list)
    mentions: list[TokenSpan] = field(default_factory=list)  # the user's own, in text order

    @classmethod
    def of(cls, doc: Doc, mentions_key: str | None) -> "Segment":
        has_sentences = len(doc) > 1 and doc.has_annotation("SENT_START")
        return cls(
            [token.text for token in doc],
            [bool(token.whitespace_) for token in doc],
            [token.is_sent_start if has_sentences else None for token in doc],
            find_speakers(doc) or [""] * len(doc),
            [] if mentions_key is None else get_given_mentions(doc, mentions_key),
        )

    def __len__(self) -> int:
        return len(self.words)

    def __add__(self, other: "Segment") -> "Segment":
        return Segment(
            self.words + other.words,
            self.spaces + other.spaces,
            self.sent_starts + other.sent_starts,
            self.speakers + other.speakers,
            self.mentions + [(start + len(self), end + len(self)) for start, end in other.mentions],
        )

    def part(self, start: int, end: int) -> "Segment":
        """With the mentions that start there."""
        columns = (self.words, self.spaces, self.sent_starts, self.speakers)
        low, high = (bisect_left(self.mentions, (place,)) for place in (start, end))
        mentions = [(a - start, b - start) for a, b in self.mentions[low:high]]
        return Segment(*(column[start:end] for column in columns), mentions)  # type: ignore[arg-type,call-arg]

    def to_doc(self, vocab: Vocab) -> Doc:
        doc = Doc(vocab, words=self.words, spaces=self.spaces, sent_starts=list(self.sent_starts))
        turns = groupby(range(len(self)), key=self.speakers.__getitem__)
        ranges = ((speaker, list(places)) for speaker, places in turns if speaker)
        doc.spans[SPEAKERS_KEY] = [Span(doc, own[0], own[-1] + 1, label) for label, own in ranges]
        return doc

    def split(self, max_tokens: int) -> Iterator["Segment"]:
        """Parts of about equal length. One is longer only to keep a given mention whole."""
        start = 0
        while (n_left := len(self) - start) > max_tokens:
            target = start + math.ceil(n_left / math.ceil(n_left / max_tokens))
            margin = (target - start) // 5
            end = self.best_cut(target, target - margin, min(target + margin, start + max_tokens))
            while (
                reach := max((b for _, b in self.part(start, end).mentions), default=0)
            ) > end - start:
                end = start + reach
            yield self.part(start, end)
            start = end
        if n_left:
            yield self.part(start, len(self))

    def best_cut(self, target: int, low: int, high: int) -> int:
        """From `low` to `high`, the nearest start of a paragraph, or else of a sentence."""

        def merit(place: int) -> tuple[bool, bool, int]:
            before, starts_sentence = self.words[place - 1], self.sent_starts[place]
            if starts_sentence is None:
                starts_sentence = before in SENTENCE_ENDS and self.words[place][0].isalnum()
            return before.count("\n") > 1, bool(starts_sentence), -abs(place - target)

        return max(range(low, min(high + 1, len(self))), key=merit, default=target)


PARAGRAPH_BREAK = Segment(["\n\n"], [False], [None], [""])
