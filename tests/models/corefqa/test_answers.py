import pytest
import torch

from spacy_coref.nn.corefqa.answers import (
    Answers,
    answer_loss,
    as_antecedents,
    both_ways,
    recovered,
)

NONE = -torch.inf
# Spans 1, 4 and 6 were asked about. Span 2 was not.
ANSWERS = Answers(
    questions=torch.tensor([1, 4, 6]),
    spans=torch.tensor([[4, 6], [1, 2], [2, 0]]),
    scores=torch.tensor([[1.0, -2.0], [3.0, 0.5], [4.0, NONE]]),
)


def test_a_pair_gets_the_mean_of_its_two_directions_where_it_has_both():
    assert both_ways(ANSWERS).scores.tolist() == [[2.0, -2.0], [2.0, 0.5], [4.0, NONE]]


def test_only_a_best_answer_brings_a_span_back():
    assert recovered(ANSWERS).tolist() == [2]
    assert recovered(ANSWERS[:2]).tolist() == []


def test_each_pair_is_a_candidate_of_its_later_mention_once():
    found = as_antecedents(both_ways(ANSWERS), torch.tensor([1, 2, 4, 6]))
    rows = zip(found.indices.tolist(), found.scores.tolist(), strict=True)
    pairs = [sorted(pair for pair in zip(*row, strict=True) if pair[1] > NONE) for row in rows]
    assert pairs == [[], [], [(0, 2.0), (1, 0.5)], [(0, -2.0), (1, 4.0)]]


@pytest.mark.parametrize(("labels", "is_right"), [([1, 0], True), ([0, 1], False), ([0, 0], False)])
def test_the_loss_is_low_only_if_gold_answers_beat_the_dummy(labels, is_right):
    answers = Answers(torch.tensor([5]), torch.tensor([[1, 2]]), torch.tensor([[9.0, -9.0]]))
    loss = answer_loss(answers, torch.tensor([1]), torch.tensor([labels]))
    assert loss < 0.01 if is_right else loss > 9
