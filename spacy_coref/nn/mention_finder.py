"""From token vectors to the mentions that are worth linking, each with a vector of its own."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from spacy_coref.nn.mention_proposer import MentionProposer
from spacy_coref.nn.spans import SpanEmbedder, inside
from spacy_coref.nn.stages import Gold, Mentions, Tokens


class MentionFinder(MentionProposer):
    def __init__(
        self,
        *,
        token_width: int,
        mention_width: int,
        n_schemes: int,
        genres: Sequence[str],
        **proposing: Any,
    ) -> None:
        super().__init__(token_width=token_width, n_schemes=n_schemes, **proposing)
        self.embedder = SpanEmbedder(
            token_width=token_width, width=mention_width, max_span_width=self.max_span_width
        )
        self.schemes = nn.Embedding(n_schemes, mention_width)
        nn.init.normal_(self.schemes.weight, std=0.1)
        self.genre_rows = {name: row for row, name in enumerate(genres, 1)}
        self.genres = nn.Parameter(torch.zeros(len(genres) + 1, mention_width)) if genres else None
        self.norm = nn.LayerNorm(mention_width)

    def learn(self, vectors: Tensor, tokens: Tokens, gold: Gold) -> tuple[Mentions, Tensor]:
        """The mentions that would be found together with the gold ones, and the mention loss."""
        vectors = functional.dropout(vectors, self.dropout)
        spans, scores, loss = self.learn_spans(vectors, tokens, gold)
        return self.embed(vectors, tokens, spans, scores, self.dropout), loss

    def scheme_tables(self) -> list[Tensor]:
        return [*super().scheme_tables(), self.schemes.weight]

    def embed(
        self, vectors: Tensor, tokens: Tokens, spans: Tensor, scores: Tensor, dropout: float = 0.0
    ) -> Mentions:
        """g_i = norm(gelu(span vector + scheme + genre)), with what the pair features need.

        vectors: (n_tokens, token_width)
        spans: (n_mentions, 2), in text order
        scores: (n_mentions,)
        """
        first = tokens[spans[:, 0]]
        hidden, attention = self.embedder(vectors, spans)
        if self.genres is not None:
            hidden = hidden + self.genres[first.genres]
        hidden = self.norm(functional.gelu(hidden + self.schemes(first.schemes)))
        members, real = inside(spans, max_width=self.max_span_width)
        return Mentions(
            spans=spans,
            scores=scores,
            vectors=functional.dropout(hidden, dropout),
            words=tokens.words[members] * real,
            capitalised=tokens.capitalised[members].bool() & real,
            attention=attention,
            documents=first.documents,
            positions=first.positions,
            sentences=first.sentences,
            quotes=first.quotes,
            speakers=first.speakers,
        )
