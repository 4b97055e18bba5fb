"""From token vectors to the spans that are likely to be mentions."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from spacy_coref.nn.loss import mention_loss
from spacy_coref.nn.mention_scorer import MentionScorer, keep_best_spans
from spacy_coref.nn.spans import enumerate_spans, look_up, merge_spans
from spacy_coref.nn.stages import Gold, Tokens

# The logit of a span that the user vouches for.
CERTAIN = 10.0
# Spans per token that the mention loss looks at. The rest score too low to have a gradient.
_HARD_SPANS = 1.5


class MentionProposer(nn.Module):
    def __init__(
        self,
        *,
        token_width: int,
        scorer_width: int,
        max_span_width: int,
        mentions_per_token: float,
        min_mention_score: float,
        n_schemes: int,
        dropout: float,
    ) -> None:
        super().__init__()
        self.max_span_width = max_span_width
        self.mentions_per_token = mentions_per_token
        self.min_mention_score = min_mention_score
        self.dropout = dropout
        self.genre_rows: Mapping[str, int] = {}
        self.scorer = MentionScorer(
            token_width=token_width,
            width=scorer_width,
            max_span_width=max_span_width,
            n_schemes=n_schemes,
        )

    def score_all(self, vectors: Tensor, tokens: Tokens) -> tuple[Tensor, Tensor]:
        """Every span, in text order, and its logit, which has no gradient.

        vectors: (n_tokens, token_width)
        """
        with torch.no_grad():
            return self._score_all(self.scorer.project(vectors), tokens)

    def keep(self, spans: Tensor, scores: Tensor, tokens: Tokens) -> Tensor:
        """Indices of the spans that survive pruning."""
        return _best(spans, scores, tokens, self.mentions_per_token, self.min_mention_score)

    def learn_spans(self, vectors: Tensor, tokens: Tokens, gold: Gold) -> tuple[Tensor, ...]:
        """The spans that would survive together with the gold ones, their logits, and the loss."""
        projected = self.scorer.project(vectors)
        with torch.no_grad():
            spans, scores = self._score_all(projected, tokens)
            survivors = merge_spans(spans[self.keep(spans, scores, tokens)], gold.spans)
            hard = _best(spans, scores, tokens, _HARD_SPANS, -torch.inf)
            spans = merge_spans(spans[hard], survivors)
        scores = self.scorer(projected, spans, tokens.schemes)
        labels = look_up(spans, known=gold.spans, values=gold.clusters)
        judged = gold.complete[tokens.documents[spans[:, 0]]]
        loss = mention_loss(scores[judged], labels[judged])
        return survivors, look_up(survivors, known=spans, values=scores), loss

    def copy_scheme(self, source: int, target: int) -> None:
        """Start a new scheme from what the model knows of another."""
        with torch.no_grad():
            for table in self.scheme_tables():
                table[target] = table[source]

    def scheme_tables(self) -> list[Tensor]:
        return [self.scorer.output.weight, self.scorer.output.bias]

    def _score_all(self, projected: tuple[Tensor, ...], tokens: Tokens) -> tuple[Tensor, Tensor]:
        spans = enumerate_spans(tokens.segments, max_width=self.max_span_width)
        return spans, self.scorer.score_all(projected, spans, tokens.schemes)


def _best(spans: Tensor, scores: Tensor, tokens: Tokens, ratio: float, floor: float) -> Tensor:
    documents = tokens.documents[spans[:, 0]]
    n_tokens = tokens.documents.bincount()
    return keep_best_spans(scores, documents, n_tokens=n_tokens, ratio=ratio, floor=floor)
