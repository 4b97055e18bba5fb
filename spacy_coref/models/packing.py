"""Tasks laid end to end as tensors, and the results cut apart again."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
import torch
from numpy.typing import NDArray
from spacy.strings import hash_string  # type: ignore[attr-defined]
from torch import Tensor

from spacy_coref.annotations.context import find_speakers, get_genre
from spacy_coref.document import ENTITY_TYPES
from spacy_coref.models.contract import Labels, Ranking, Split, Task, TokenSpan
from spacy_coref.models.encoder.words import Words
from spacy_coref.nn.part_scorer import Splits
from spacy_coref.nn.stages import Antecedents, Gold, Mentions, Tokens
from spacy_coref.nn.type_scorer import UNTYPED


class Pack:
    """A batch for the head, whose tokens are the Docs' words: whitespace is left out."""

    def __init__(
        self, tasks: Sequence[Task], device: torch.device, genre_rows: Mapping[str, int]
    ) -> None:
        self.tasks = tasks
        self.genre_rows = genre_rows
        self.device = device
        self.words = words = [Words.from_doc(task.doc) for task in tasks]
        self.doc_starts = np.cumsum([0, *(len(task.doc) for task in tasks)])
        self.word_starts: list[int] = np.cumsum([0, *map(len, words)]).tolist()
        # Where each word is among the tokens of all the Docs.
        self.places = np.concatenate(
            [own.tokens + start for own, start in zip(words, self.doc_starts, strict=False)]
        )
        self.tokens = Tokens.join([self._describe(i, own) for i, own in enumerate(words)])

    def given_mentions(self) -> Tensor:
        spans = [sorted(set(task.mentions or ())) for task in self.tasks]
        return self.spans_of(spans)

    def gold(self, *, max_width: int) -> Gold:
        """The gold mentions that the model is able to propose."""
        labels = [task.labels or Labels() for task in self.tasks]
        ordered = [sorted(own.mentions) for own in labels]
        ids: dict[tuple[int, int], int] = {}
        clusters = [
            ids.setdefault((number, own.mentions[span]), len(ids) + 1)
            for number, own in enumerate(labels)
            for span in ordered[number]
        ]
        spans = self.spans_of(ordered)
        narrow = spans[:, 1] - spans[:, 0] <= max_width
        complete = self._tensor([own.complete for own in labels]).bool()
        pairs = [
            (ids[number, group], ids[number, part])
            for number, own in enumerate(labels)
            for group, parts in own.parts.items()
            for part in parts
            if (number, group) in ids and (number, part) in ids
        ]
        parts = self._tensor(pairs).reshape(-1, 2)
        names = [None, *(labels[number].types.get(cluster) for number, cluster in ids)]
        types = self._tensor([ENTITY_TYPES.index(name) if name else UNTYPED for name in names])
        return Gold(spans[narrow], self._tensor(clusters)[narrow], complete, parts, types)

    def unpack(
        self,
        mentions: Tensor,
        logits: Tensor,
        antecedents: Antecedents,
        splits: Splits | None = None,
        types: Tensor | None = None,
    ) -> list[Ranking]:
        """mentions: (n_mentions, 2), in text order"""
        spans, documents, mention_scores, indices, scores = (
            tensor.cpu().numpy()
            for tensor in (
                mentions,
                self.tokens.documents[mentions[:, 0]],
                logits,
                antecedents.indices,
                antecedents.scores,
            )
        )
        spans = np.stack([self.places[spans[:, 0]], self.places[spans[:, 1] - 1] + 1], axis=1)
        bounds = documents.searchsorted(np.arange(len(self.tasks) + 1)).tolist()
        n_remembered = len(self.tasks[0].memory or ())
        found = {row - n_remembered: split for row, split in _by_row(splits)} if splits else {}
        probabilities = None if types is None else types.softmax(1).cpu().numpy()
        return [
            Ranking(
                spans=spans[low:high] - start,
                mention_scores=mention_scores[low:high],
                antecedents=np.where(np.isfinite(scores[low:high]), indices[low:high] - low, 0),
                scores=scores[low:high],
                splits={
                    row - low: replace(split, parts={a - low: s for a, s in split.parts.items()})
                    for row, split in found.items()
                    if low <= row < high
                },
                types=None if probabilities is None else probabilities[low:high],
                knows_names=task.scheme.knows_names,
            )
            for task, start, low, high in zip(
                self.tasks, self.doc_starts, bounds, bounds[1:], strict=False
            )
        ]

    def before_the_next(self, mentions: Mentions) -> Mentions:
        """The mentions with their places counted from where the next Doc begins."""
        [words], [task] = self.words, self.tasks
        n_words = int(words.tokens.searchsorted(task.next_start or 0))
        return replace(
            mentions,
            positions=mentions.positions - n_words,
            sentences=mentions.sentences - int(words.opens_sentence[:n_words].sum()),
            quotes=mentions.quotes - int(words.quotation_marks()[:n_words].sum()),
        )

    def _describe(self, number: int, words: Words) -> Tokens:
        task = self.tasks[number]
        speakers = find_speakers(task.doc)
        columns = {
            "documents": np.full(len(words), number),
            "schemes": np.full(len(words), task.scheme.row),
            "has_parts": np.full(len(words), task.scheme.parts),
            "genres": np.full(len(words), self.genre_rows.get(get_genre(task.doc) or "", 0)),
            "segments": self.doc_starts[number] + np.cumsum(words.opens_segment),
            "positions": np.arange(len(words)),
            "sentences": np.cumsum(words.opens_sentence),
            "quotes": np.cumsum(marks := words.quotation_marks()) - marks,
            "speakers": _hashes(speakers[i] if speakers else "" for i in words.tokens.tolist()),
            "words": _hashes(text.lower() for text in words.texts),
            "capitalised": [text[0].isupper() for text in words.texts],
        }
        return Tokens(**{name: self._tensor(column) for name, column in columns.items()})

    def spans_of(self, spans_by_task: Sequence[Sequence[TokenSpan]]) -> Tensor:
        """From each Doc's tokens to the batch's words."""
        spans = [
            np.array(spans, dtype=np.int64).reshape(-1, 2) + start
            for spans, start in zip(spans_by_task, self.doc_starts, strict=False)
        ]
        return self._tensor(self.places.searchsorted(np.concatenate(spans)))

    def _tensor(self, values: object) -> Tensor:
        return torch.as_tensor(values, dtype=torch.long, device=self.device)


def _by_row(splits: Splits) -> Iterator[tuple[int, Split]]:
    columns = (splits.mentions, splits.scores, splits.candidates, splits.candidate_scores)
    for row, score, candidates, scores in zip(*(c.tolist() for c in columns), strict=True):
        pairs = zip(candidates, scores, strict=True)
        yield row, Split(score, {candidate: s for candidate, s in pairs if s > -np.inf})


def _hashes(texts: Iterable[str]) -> NDArray[np.int64]:
    """Positive numbers that stand for the texts, and 0 for an empty one."""
    return np.array([hash_string(text) >> 2 | 1 if text else 0 for text in texts], dtype=np.int64)
