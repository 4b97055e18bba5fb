"""Candidate spans and their vectors."""

from collections.abc import Iterator

import torch
from torch import Tensor, nn
from torch.nn import functional

from spacy_coref.nn.linear import Linear

# Above any token offset, so that a span packs into one integer that sorts in text order.
_STRIDE = 2**31


def enumerate_spans(segments: Tensor, *, max_width: int) -> Tensor:
    """Every span of up to `max_width` tokens that stays in one segment, in text order.

    segments: (n_tokens,)
    returns: (n_spans, 2)
    """
    ahead = functional.pad(segments, (0, max_width - 1), value=-1).unfold(0, max_width, 1)
    starts, offsets = (ahead == segments[:, None]).nonzero(as_tuple=True)
    return torch.stack([starts, starts + offsets + 1], dim=1)


def merge_spans(*spans: Tensor) -> Tensor:
    """The distinct spans among all those given, in text order."""
    keys = _keys(torch.cat(spans)).unique()
    return torch.stack([keys // _STRIDE, keys % _STRIDE], dim=1)


def look_up(spans: Tensor, *, known: Tensor, values: Tensor) -> Tensor:
    """The value of each span among the `known` ones, which are in text order, or else 0.

    spans: (n_spans, 2)
    known: (n_known, 2)
    values: (n_known,)
    returns: (n_spans,)
    """
    keys, known_keys = _keys(spans), _keys(known)
    places = torch.searchsorted(known_keys, keys)
    found = functional.pad(known_keys, (0, 1), value=-1)[places] == keys
    return functional.pad(values, (0, 1))[places] * found


def inside(spans: Tensor, *, max_width: int) -> tuple[Tensor, Tensor]:
    """The tokens of each span, padded with its last one, and a mask of the real ones.

    returns: (n_spans, max_width), twice
    """
    tokens = spans[:, :1] + torch.arange(max_width, device=spans.device)
    return tokens.minimum(spans[:, 1:] - 1), tokens < spans[:, 1:]


def _keys(spans: Tensor) -> Tensor:
    return spans[:, 0] * _STRIDE + spans[:, 1]


class SpanEmbedder(nn.Module):
    """g_i = W [x_first; x_last; Σ_t a_t x_t; φ(width)] (Lee et al. 2017)

    x is a token's vector, and a is a softmax of the tokens' salience within the span.
    """

    def __init__(self, *, token_width: int, width: int, max_span_width: int) -> None:
        super().__init__()
        self.max_span_width = max_span_width
        self.first = Linear(token_width, width)
        self.last = Linear(token_width, width, bias=False)
        self.content = Linear(token_width, width, bias=False)
        self.attention = nn.Linear(token_width, 1, bias=False)
        self.widths = nn.Embedding(max_span_width, width)
        nn.init.normal_(self.widths.weight, std=0.02)

    def forward(self, vectors: Tensor, spans: Tensor) -> tuple[Tensor, Tensor]:
        """For fewer spans than tokens.

        vectors: (n_tokens, token_width)
        returns: vectors (n_spans, width) and attention (n_spans, max_span_width)
        """
        starts, ends = spans.unbind(1)
        content, attention = self._attend(vectors, self.attention(vectors).float(), spans)
        hidden = self._widths(spans) + self.content(content)
        hidden += self.first(vectors.index_select(0, starts))
        hidden += self.last(vectors.index_select(0, ends - 1))
        return hidden, attention

    def project(self, vectors: Tensor) -> tuple[Tensor, ...]:
        """The map's parts for each token, which many spans can share."""
        layers = (self.first, self.last, self.content, self.attention)
        return tuple(layer(vectors).float() for layer in layers)

    def assemble(self, projected: tuple[Tensor, ...], spans: Tensor) -> Tensor:
        """The vectors of `forward`, for more spans than tokens."""
        first, last, content, salience = projected
        hidden, _ = self._attend(content, salience, spans)
        hidden += first.index_select(0, spans[:, 0])
        hidden += last.index_select(0, spans[:, 1] - 1)
        return hidden + self._widths(spans)

    def sweep(self, projected: tuple[Tensor, ...], n_starts: int) -> Iterator[Tensor]:
        """The vectors of all spans of one token, then of two, and so on. Not for training.

        projected: for n_starts + max_span_width - 1 tokens
        yields: (n_starts, width)
        """
        first, last, content, salience = projected
        ahead = salience[:, 0].unfold(0, self.max_span_width, 1)
        # How much of a span's attention its last token has: one step updates the weighted sum.
        shares = (ahead - ahead.logcumsumexp(1)).exp()
        mean = torch.zeros_like(first[:n_starts])
        for offset, width in enumerate(self.widths.weight):
            ends = slice(offset, offset + n_starts)
            mean.lerp_(content[ends], shares[:, offset, None])
            yield (mean + first[:n_starts]).add_(last[ends]).add_(width)

    def _attend(self, values: Tensor, salience: Tensor, spans: Tensor) -> tuple[Tensor, Tensor]:
        tokens, real = inside(spans, max_width=self.max_span_width)
        attention = salience[:, 0][tokens].masked_fill(~real, -torch.inf).softmax(1)
        total = functional.embedding_bag(tokens, values, per_sample_weights=attention, mode="sum")
        return total, attention

    def _widths(self, spans: Tensor) -> Tensor:
        return self.widths((spans[:, 1] - spans[:, 0]).clamp(max=self.max_span_width) - 1)
