"""Asking about the mentions of a batch, and scoring every span that the windows hold."""

from collections.abc import Iterator, Sequence

import torch
from torch import Tensor
from torch.nn import functional

from spacy_coref.models.corefqa.queries import Query, Questioner, read_queries
from spacy_coref.models.encoder.transformer import TransformerEncoder
from spacy_coref.models.packing import Pack
from spacy_coref.nn.corefqa.answers import Answers
from spacy_coref.nn.corefqa.head import QuestionAnswerer

# However unlikely a span seemed as a mention, an answer can still bring it back.
_MIN_MENTION_TERM = -8.0
# Questions that are encoded together in prediction.
_BLOCK = 16


class AnswerSearch:
    """spans: (n_spans, 2), in text order, and mention_scores: (n_spans,)"""

    def __init__(
        self,
        encoder: TransformerEncoder,
        head: QuestionAnswerer,
        pack: Pack,
        spans: Tensor,
        mention_scores: Tensor,
    ) -> None:
        self.encoder, self.head, self.pack, self.spans = encoder, head, pack, spans
        self.starts = spans[:, 0].contiguous()
        self.mention_terms = functional.logsigmoid(mention_scores).clamp(min=_MIN_MENTION_TERM)
        self.questioners = [
            Questioner(encoder, words, encoder.pieces_of(task.doc, words))
            for task, words in zip(pack.tasks, pack.words, strict=True)
        ]

    def ask(self, questions: Tensor, labels: Tensor | None = None) -> Answers:
        """With the spans' gold `labels`, this trains, and each question keeps its gold answers."""
        tokens, found = self.pack.tokens, [self._no_answers()]
        for block in questions.split(_BLOCK):
            plans = []
            for span in self.spans[block]:
                number = int(tokens.documents[span[0]])
                start, end = (span - self.pack.word_starts[number]).tolist()
                queries = self.questioners[number].about(
                    (start, end), self.head.n_windows, self.head.n_echoes
                )
                plans.append((number, queries))
            flat = [query for _, queries in plans for query in queries]
            readings = read_queries(self.encoder, flat, labels is not None)
            for question, (number, queries) in zip(block.tolist(), plans, strict=True):
                spans, scores = self._score(number, queries, readings, question)
                scores = (scores + self.mention_terms[question]).masked_fill(
                    spans == question, -torch.inf
                )
                is_gold = (
                    None
                    if labels is None
                    else (labels[spans] == labels[question]) & (labels[spans] > 0)
                )
                found.append(self._best(question, spans, scores, is_gold))
        return Answers.join(found)

    def ask_freely(self, number: int, text: str, gold: Tensor) -> Answers:
        """Train on a question in words about one Doc. `gold` is the rows of its answers."""
        queries = list(self.questioners[number].freely(text))
        spans, scores = self._score(number, queries, read_queries(self.encoder, queries, True))
        return self._best(len(self.spans), spans, scores, torch.isin(spans, gold))

    def _score(
        self,
        number: int,
        queries: Sequence[Query],
        readings: Iterator[tuple[Tensor, Tensor]],
        question: int | None = None,
    ) -> tuple[Tensor, Tensor]:
        """The spans in a question's windows, each with its best score among them."""
        tokens, all_rows, all_scores = self.pack.tokens, [], []
        mention = None if question is None else self.spans[question].tolist()
        for query in queries:
            asked, vectors = next(readings)
            low = self.pack.word_starts[number] + query.words.start
            places = torch.arange(low, low + len(vectors), device=vectors.device)
            bounds = torch.searchsorted(self.starts, places.new_tensor([low, low + len(vectors)]))
            rows = torch.arange(*bounds.tolist(), device=vectors.device)
            rows = rows[self.spans[rows, 1] <= low + len(vectors)]
            scores = self.head.scorer(
                vectors,
                asked,
                self.spans[rows] - low,
                offsets=places - mention[0] if mention else torch.zeros_like(places),
                repeated=torch.isin(tokens.words[places], tokens.words[slice(*mention or (0, 0))]),
                scheme=self.pack.tasks[number].scheme.row,
            )
            all_rows.append(rows)
            all_scores.append(scores)
        spans, inverse = torch.cat(all_rows).unique(return_inverse=True)
        scores = torch.cat(all_scores)
        best = scores.new_zeros(len(spans)).scatter_reduce(
            0, inverse, scores, "amax", include_self=False
        )
        return spans, best + self.mention_terms[spans]

    def _best(
        self, question: int, spans: Tensor, scores: Tensor, is_gold: Tensor | None
    ) -> Answers:
        merit = scores.detach() if is_gold is None else scores.detach() + 1e4 * is_gold
        kept = merit.topk(min(self.head.n_answers, len(spans))).indices
        padding = (0, self.head.n_answers - len(kept))
        return Answers(
            spans.new_tensor([question]),
            functional.pad(spans[kept], padding)[None],
            functional.pad(scores[kept], padding, value=-torch.inf)[None],
        )

    def _no_answers(self) -> Answers:
        spans = self.spans.new_zeros(0, self.head.n_answers)
        return Answers(self.spans.new_zeros(0), spans, spans.float())
