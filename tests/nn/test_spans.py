import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_coref.nn.mention_scorer import keep_best_spans
from spacy_coref.nn.spans import SpanEmbedder, enumerate_spans


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.integers(0, 3), min_size=1, max_size=20).map(sorted), st.integers(1, 6))
def test_every_span_inside_a_segment_is_listed_in_text_order(segments, max_width):
    expected = [
        [start, end]
        for start in range(len(segments))
        for end in range(start + 1, min(start + max_width, len(segments)) + 1)
        if segments[start] == segments[end - 1]
    ]
    assert enumerate_spans(torch.tensor(segments), max_width=max_width).tolist() == expected


def test_each_document_keeps_its_own_share_of_the_spans_above_the_floor():
    scores = torch.tensor([5.0, 7.0, 6.0, -9.0, 1.0, -9.0])
    documents = torch.tensor([0, 0, 0, 1, 1, 1])
    kept = keep_best_spans(scores, documents, n_tokens=torch.tensor([5, 9]), ratio=0.4, floor=-3)
    assert kept.tolist() == [1, 2, 4]


def test_a_span_vector_equals_a_linear_map_of_the_concatenation_in_the_paper():
    torch.manual_seed(0)
    embedder = SpanEmbedder(token_width=8, width=5, max_span_width=4)
    tokens = torch.randn(6, 8)
    found, _ = embedder(tokens, torch.tensor([[1, 4]]))

    attended = embedder.attention(tokens[1:4])[:, 0].softmax(0) @ tokens[1:4]
    weight = torch.cat([embedder.first.weight, embedder.last.weight, embedder.content.weight], 1)
    expected = weight @ torch.cat([tokens[1], tokens[3], attended]) + embedder.first.bias
    torch.testing.assert_close(found[0], expected + embedder.widths.weight[2])
