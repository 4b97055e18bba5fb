"""How well each span of a passage answers a question."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from spacy_coref.nn.pair_features import N_DISTANCES, bucket


class AnswerScorer(nn.Module):
    """s(j | i) = FFNN([x_first | i; x_last | i]) (Wu et al. 2020)

    x | i is a token's vector when it is read beside the question about mention i.
    """

    def __init__(
        self, *, token_width: int, width: int, max_span_width: int, n_schemes: int
    ) -> None:
        super().__init__()
        self.words = nn.Linear(token_width, 2 * width)
        self.product = nn.Linear(token_width, 2 * width, bias=False)
        self.question = nn.Linear(token_width, 2 * width, bias=False)
        # An encoder needs many questions to learn these two, and a CPU affords few.
        self.distances = nn.Parameter(0.1 * torch.randn(2 * N_DISTANCES, 2 * width))
        self.repeated = nn.Parameter(0.1 * torch.randn(2 * width))
        self.widths = nn.Parameter(torch.zeros(max_span_width, width))
        self.schemes = nn.Parameter(torch.zeros(n_schemes, width))
        self.output = nn.Linear(width, 1)
        nn.init.constant_(self.output.bias, -2.0)

    def forward(
        self,
        vectors: Tensor,
        question: Tensor,
        spans: Tensor,
        *,
        offsets: Tensor,
        repeated: Tensor,
        scheme: int,
    ) -> Tensor:
        """
        vectors: (n_tokens, token_width), the passage
        question: (token_width,)
        spans: (n_spans, 2), in the passage
        offsets: (n_tokens,), from the mention that is asked about
        repeated: (n_tokens,), whether that mention has the same word
        returns: (n_spans,), logits
        """
        hidden = self.words(vectors) + self.product(vectors * question) + self.question(question)
        hidden = hidden + self.distances[bucket(offsets.abs()) + N_DISTANCES * (offsets > 0)]
        first, last = (hidden + repeated[:, None] * self.repeated).chunk(2, dim=1)
        starts, ends = spans.unbind(1)
        widths = (self.widths + self.schemes[scheme]).index_select(
            0, (ends - starts).clamp(max=len(self.widths)) - 1
        )
        hidden = first.index_select(0, starts) + last.index_select(0, ends - 1) + widths
        return self.output(functional.gelu(hidden))[:, 0]
