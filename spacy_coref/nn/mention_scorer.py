"""How likely each span is to be a mention, and which spans survive."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from spacy_coref.nn.spans import SpanEmbedder

# Spans scored at once: their hidden layer then stays in the processor's cache.
_BLOCK = 2048


class MentionScorer(nn.Module):
    """A feed-forward score with one output for each scheme, plus a match of the two ends."""

    def __init__(
        self, *, token_width: int, width: int, max_span_width: int, n_schemes: int
    ) -> None:
        super().__init__()
        self.embedder = SpanEmbedder(
            token_width=token_width, width=width, max_span_width=max_span_width
        )
        self.boundaries = nn.Linear(token_width, 2 * (width // 4))
        self.output = nn.Linear(width, n_schemes)
        # About one span in a hundred is a mention.
        nn.init.constant_(self.output.bias, -4.0)

    def project(self, vectors: Tensor) -> tuple[Tensor, ...]:
        """vectors: (n_tokens, token_width)"""
        return *self.boundaries(vectors).float().chunk(2, dim=1), *self.embedder.project(vectors)

    def forward(self, projected: tuple[Tensor, ...], spans: Tensor, schemes: Tensor) -> Tensor:
        """
        spans: (n_spans, 2)
        schemes: (n_tokens,)
        returns: (n_spans,), logits
        """
        return torch.cat([self._score(projected, block, schemes) for block in spans.split(_BLOCK)])

    def _score(self, projected: tuple[Tensor, ...], spans: Tensor, schemes: Tensor) -> Tensor:
        openings, closings = projected[:2]
        starts, ends = spans.unbind(1)
        hidden, _ = self.embedder(projected[2:], spans)
        # Pruning ranks these scores, and half precision would fill them with ties.
        with torch.autocast(spans.device.type, enabled=False):
            scores = self.output(functional.gelu(hidden)).gather(1, schemes[starts, None])[:, 0]
        match = openings.index_select(0, starts) * closings.index_select(0, ends - 1)
        return scores + match.sum(1) / match.shape[1] ** 0.5


def keep_best_spans(
    scores: Tensor, documents: Tensor, *, n_tokens: Tensor, ratio: float, floor: float
) -> Tensor:
    """Indices of each document's best spans above `floor`, in text order.

    scores, documents: (n_spans,)
    n_tokens: (n_documents,)
    returns: (n_mentions,), at most ratio * n_tokens for each document, rounded up
    """
    best = (scores > floor).nonzero()[:, 0]
    best = best[scores[best].argsort(descending=True, stable=True)]
    owners, order = documents[best].sort(stable=True)
    ranks = torch.arange(len(owners), device=owners.device) - torch.searchsorted(owners, owners)
    # Antecedent scoring takes "earlier in the text" to mean "lower index".
    return best[order][ranks < ratio * n_tokens[owners]].sort().values
