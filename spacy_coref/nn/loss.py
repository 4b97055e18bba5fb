"""The training objective."""

import torch
from torch import Tensor
from torch.nn import functional

from spacy_coref.nn.spans import look_up
from spacy_coref.nn.stages import Gold

# A mention's label is its gold cluster, counted from 1, or one of these.
NOT_A_MENTION = 0
UNJUDGED = -1


def label_spans(spans: Tensor, documents: Tensor, gold: Gold) -> Tensor:
    """spans: (n_spans, 2), and documents: (n_spans,)"""
    labels = look_up(spans, known=gold.spans, values=gold.clusters)
    return labels.masked_fill((labels == NOT_A_MENTION) & ~gold.complete[documents], UNJUDGED)


def antecedent_loss(scores: Tensor, labels: Tensor, antecedent_labels: Tensor) -> Tensor:
    """The negative log of the probability that each mention gives to all its gold antecedents.

        −Σ_i log Σ_{j gold for i} softmax(s(i, ·))_j        (Lee et al. 2017)

    A mention with none among its candidates should choose the dummy, which scores 0.

    scores: (n_mentions, n_antecedents), -inf where there is no candidate
    labels: (n_mentions,)
    antecedent_labels: (n_mentions, n_antecedents)
    """
    labels = labels[:, None]
    judged = (labels != UNJUDGED) & (antecedent_labels != UNJUDGED) & scores.isfinite()
    gold = judged & (labels == antecedent_labels) & (labels != NOT_A_MENTION)
    scores = functional.pad(scores.masked_fill(~judged, -torch.inf), (1, 0))
    gold = torch.cat([~gold.any(1, keepdim=True), gold], dim=1)
    return (scores.logsumexp(1) - scores.masked_fill(~gold, -torch.inf).logsumexp(1)).sum()


def mention_loss(scores: Tensor, labels: Tensor) -> Tensor:
    """Binary cross-entropy on whether each span is a mention.

    scores, labels: (n_spans,)
    """
    targets = (labels != NOT_A_MENTION).float()
    return functional.binary_cross_entropy_with_logits(scores, targets, reduction="sum")
