import pytest
import torch

from spacy_coref.nn.mention_scorer import MentionScorer
from spacy_coref.nn.spans import SpanEmbedder, enumerate_spans


@pytest.mark.parametrize("n_tokens", [1, 3, 192, 193, 400])
@pytest.mark.parametrize("max_width", [1, 7])
def test_sweeping_all_spans_gives_the_scores_of_each_alone(n_tokens, max_width):
    torch.manual_seed(n_tokens)
    scorer = MentionScorer(token_width=8, width=12, max_span_width=max_width, n_schemes=3)
    # Large, so that one token can take nearly all of a span's attention.
    projected = scorer.project(10 * torch.randn(n_tokens, 8))
    spans = enumerate_spans((torch.rand(n_tokens) < 0.1).cumsum(0), max_width=max_width)
    schemes = torch.randint(3, (n_tokens,))
    swept = scorer.score_all(projected, spans, schemes)
    torch.testing.assert_close(swept, scorer(projected, spans, schemes), atol=1e-3, rtol=1e-4)


def test_mapping_spans_equals_adding_their_tokens_parts():
    torch.manual_seed(0)
    embedder = SpanEmbedder(token_width=8, width=12, max_span_width=5)
    vectors, spans = torch.randn(20, 8), torch.tensor([[0, 1], [2, 7], [3, 18], [19, 20]])
    assembled = embedder.assemble(embedder.project(vectors), spans)
    torch.testing.assert_close(embedder(vectors, spans)[0], assembled)
