import pytest
import torch

from spacy_coref.models.head import build_coarse_to_fine, build_head
from spacy_coref.nn import imitation
from spacy_coref.nn.spans import enumerate_spans


def make_ranker(token_width, max_schemes=8):
    sizes = {"mention_scorer_width": 16, "mention_width": 16, "max_schemes": max_schemes}
    head = build_head(build_coarse_to_fine(), **sizes).shims[0]
    head.build(token_width)
    return head.ranker


@pytest.mark.parametrize("max_schemes", [8, 16])
def test_a_student_whose_vectors_say_the_same_starts_as_its_teacher(monkeypatch, max_schemes):
    monkeypatch.setattr(imitation, "_RIDGE", 0)
    torch.manual_seed(0)
    own = torch.randn(50, 6)
    taught = own @ torch.randn(6, 10) + 3 * torch.randn(10)
    student, teacher = make_ranker(6, max_schemes), make_ranker(10)
    student.finder.dropout = 0.0
    imitation.start_from(student, teacher, own=own, taught=taught)

    zeros = torch.zeros(50, dtype=torch.long)
    spans = enumerate_spans(zeros, max_width=30)

    def outputs(finder, vectors):
        scores = finder.scorer(finder.scorer.project(vectors), spans, zeros)
        return scores, finder.embedder(vectors, spans)

    expected = outputs(teacher.finder, taught)
    torch.testing.assert_close(outputs(student.finder, own), expected, atol=1e-3, rtol=1e-3)


def test_a_student_does_not_lean_on_a_huge_channel_that_dropout_would_switch_off():
    torch.manual_seed(0)
    own = torch.randn(500, 6) + torch.tensor([30.0, 0, 0, 0, 0, 0])
    student, teacher = make_ranker(6), make_ranker(10)
    student.finder.dropout = 0.2
    imitation.start_from(student, teacher, own=own, taught=own @ torch.randn(6, 10))
    first, *rest = student.finder.scorer.boundaries.weight.norm(dim=0).tolist()
    assert first < 0.05 * min(rest)
