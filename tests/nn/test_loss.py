import math

import pytest
import torch

from spacy_coref.nn.loss import NOT_A_MENTION, UNJUDGED, antecedent_loss, mention_loss

NONE = -math.inf


def loss_of(weights, labels):
    """`weights` are the exponentials of the scores, and 0 where there is no candidate."""
    labels = torch.tensor(labels)
    return antecedent_loss(torch.tensor(weights).log(), labels, labels[None]).item()


def test_the_marginal_likelihood_of_a_case_worked_on_paper():
    # The dummy weighs 1. Mentions 0, 2 and 3 are one entity, and mention 1 is another.
    weights = [
        [0.0, 0.0, 0.0, 0.0],  # only the dummy: 1/1
        [3.0, 0.0, 0.0, 0.0],  # should take the dummy: 1/(1+3)
        [2.0, 1.0, 0.0, 0.0],  # one gold antecedent: 2/(1+2+1)
        [1.0, 3.0, 5.0, 0.0],  # two: (1+5)/(1+1+3+5)
    ]
    assert loss_of(weights, [1, 2, 1, 1]) == pytest.approx(-math.log(1 / 4 * 2 / 4 * 6 / 10))


def test_two_spans_that_are_no_mentions_do_not_corefer():
    weights = [[0.0, 0.0], [4.0, 0.0]]
    assert loss_of(weights, [NOT_A_MENTION, NOT_A_MENTION]) == pytest.approx(math.log(5))


def test_an_unjudged_span_is_neither_right_nor_wrong():
    weights = [[0.0, 0.0, 0.0], [9.0, 0.0, 0.0], [3.0, 9.0, 0.0]]
    assert loss_of(weights, [1, UNJUDGED, 1]) == pytest.approx(-math.log(3 / 4))


def test_a_mention_whose_antecedents_were_pruned_takes_the_dummy_with_a_finite_gradient():
    scores = torch.tensor([[0.0, NONE]], requires_grad=True)
    loss = antecedent_loss(scores, torch.tensor([1]), torch.tensor([[2, 1]]))
    loss.backward()
    assert loss.item() == pytest.approx(math.log(2))
    assert scores.grad.tolist() == [[0.5, 0.0]]


def test_the_mention_loss_is_binary_cross_entropy():
    scores = torch.tensor([3.0, 1 / 4]).log()
    loss = mention_loss(scores, torch.tensor([7, NOT_A_MENTION]))
    assert loss.item() == pytest.approx(-math.log(3 / 4 * 4 / 5))
