"""How likely each span is to be a mention, and which spans survive."""

from itertools import count

import torch
from torch import Tensor, nn
from torch.nn import functional

from spacy_coref.nn.linear import Linear
from spacy_coref.nn.spans import SpanEmbedder

# Tokens whose spans are scored at once: their vectors then stay in the processor's cache.
_BLOCK = 192


class MentionScorer(nn.Module):
    """s_m(i) = w_scheme · gelu(g_i) + (A x_first) · (B x_last) / √d

    The first term is the mention score of Lee et al. (2017), on the span's vector g, with one
    output for each scheme. The second matches the span's two ends, as in Kirstain et al. (2021).
    """

    def __init__(
        self, *, token_width: int, width: int, max_span_width: int, n_schemes: int
    ) -> None:
        super().__init__()
        self.embedder = SpanEmbedder(
            token_width=token_width, width=width, max_span_width=max_span_width
        )
        self.boundaries = Linear(token_width, 2 * (width // 4))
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
        openings, closings = projected[:2]
        starts, ends = spans.unbind(1)
        hidden = functional.gelu(self.embedder.assemble(projected[2:], spans))
        # Pruning ranks these scores, and half precision would fill them with ties.
        with torch.autocast(spans.device.type, enabled=False):
            scores = self.output(hidden).gather(1, schemes[starts, None])[:, 0]
        match = openings.index_select(0, starts) * closings.index_select(0, ends - 1)
        return scores + match.sum(1) / match.shape[1] ** 0.5

    @torch.no_grad()
    def score_all(self, projected: tuple[Tensor, ...], spans: Tensor, schemes: Tensor) -> Tensor:
        """As `forward`, and several times as fast where `spans` are nearly all that there are."""
        reach = self.embedder.max_span_width - 1
        padded = [functional.pad(part, (0, 0, 0, reach)) for part in projected]
        with torch.autocast(spans.device.type, enabled=False):
            blocks = [
                self._sweep([part[start : start + _BLOCK + reach] for part in padded], own)
                for start, own in zip(count(0, _BLOCK), schemes.split(_BLOCK))
            ]
        return torch.cat(blocks)[spans[:, 0], spans[:, 1] - spans[:, 0] - 1]

    def _sweep(self, projected: list[Tensor], schemes: Tensor) -> Tensor:
        """returns: (n_starts, max_span_width)"""
        openings, closings, *parts = projected
        n_starts, weights = len(schemes), self.output.weight[schemes]
        vectors = self.embedder.sweep(tuple(parts), n_starts)
        scores = torch.stack([functional.gelu(v).mul_(weights).sum(1) for v in vectors], dim=1)
        match = openings[:n_starts] @ closings.T / openings.shape[1] ** 0.5
        band = match.as_strided(scores.shape, (len(closings) + 1, 1))
        return scores + band + self.output.bias[schemes, None]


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
