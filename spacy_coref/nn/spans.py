"""Candidate spans and their vectors."""

import torch
from torch import Tensor, nn
from torch.nn import functional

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
    """A linear map of [first token; last token; attention-weighted sum; width embedding].

    The map is applied to each token once and its parts are added for each span. That equals
    mapping each span's concatenated vector, at a thirtieth of the cost.
    """

    def __init__(self, *, token_width: int, width: int, max_span_width: int) -> None:
        super().__init__()
        self.max_span_width = max_span_width
        self.first = nn.Linear(token_width, width)
        self.last = nn.Linear(token_width, width, bias=False)
        self.content = nn.Linear(token_width, width, bias=False)
        self.attention = nn.Linear(token_width, 1, bias=False)
        self.widths = nn.Embedding(max_span_width, width)
        nn.init.normal_(self.widths.weight, std=0.02)

    def project(self, vectors: Tensor) -> tuple[Tensor, ...]:
        """vectors: (n_tokens, token_width)"""
        layers = (self.first, self.last, self.content, self.attention)
        return tuple(layer(vectors).float() for layer in layers)

    def forward(self, projected: tuple[Tensor, ...], spans: Tensor) -> tuple[Tensor, Tensor]:
        """returns: vectors (n_spans, width) and attention (n_spans, max_span_width)"""
        first, last, content, salience = projected
        starts, ends = spans.unbind(1)
        tokens, real = inside(spans, max_width=self.max_span_width)
        attention = salience[:, 0][tokens].masked_fill(~real, -torch.inf).softmax(1)
        vectors = functional.embedding_bag(
            tokens, content, per_sample_weights=attention, mode="sum"
        )
        vectors += first.index_select(0, starts)
        vectors += last.index_select(0, ends - 1)
        vectors += self.widths((ends - starts).clamp(max=self.max_span_width) - 1)
        return vectors, attention
