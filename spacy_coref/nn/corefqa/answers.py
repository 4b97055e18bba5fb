"""CorefQA's answers, and what is made of them. A span is named by its row among all the spans."""

from dataclasses import dataclass, replace

import torch
from torch import Tensor
from torch.nn import functional

from spacy_coref.nn.loss import NOT_A_MENTION, UNJUDGED, antecedent_loss
from spacy_coref.nn.stages import Antecedents, Rows

# The marginal likelihood is content with one right answer, but a pair is scored from both its ends.
_EVERY_ANSWER_WEIGHT = 0.25
_STRIDE = 2**31


@dataclass(frozen=True)
class Answers(Rows):
    """The best answers to each question. The dummy answer is left out, and scores 0."""

    questions: Tensor  # (n_questions,), the span that each is about
    spans: Tensor  # (n_questions, n_answers)
    scores: Tensor  # (n_questions, n_answers), -inf where there is none

    @property
    def is_earlier(self) -> Tensor:
        return self.spans < self.questions[:, None]


def both_ways(answers: Answers) -> Answers:
    """Where each of two spans answers the other's question, both get the mean score."""
    reverse, found = _reverse(answers)
    other = answers.scores.flatten()[reverse].where(found, answers.scores)
    return replace(answers, scores=(answers.scores + other) / 2)


def recovered(answers: Answers) -> Tensor:
    """The spans that were not asked about, yet are a question's best answer on one side of it."""
    best = []
    for side in (answers.is_earlier, ~answers.is_earlier):
        scores, ranks = answers.scores.masked_fill(~side, -torch.inf).max(1, keepdim=True)
        best.append(answers.spans.gather(1, ranks)[scores > 0])
    spans = torch.cat(best).unique()
    return spans[~torch.isin(spans, answers.questions)]


def as_antecedents(answers: Answers, mentions: Tensor) -> Antecedents:
    """Each scored pair of `mentions`, which are in text order, as a candidate of its later one."""
    asked = answers.questions[:, None].expand_as(answers.spans)
    is_repeat = _reverse(answers)[1] & ~answers.is_earlier
    kept = answers.scores.isfinite() & torch.isin(answers.spans, mentions) & ~is_repeat
    pairs = torch.searchsorted(mentions, torch.stack([asked[kept], answers.spans[kept]]))
    later, order = pairs.amax(0).sort(stable=True)
    ranks = torch.arange(len(later), device=later.device) - torch.searchsorted(later, later)
    shape = len(mentions), int(functional.pad(ranks, (1, 0)).max()) + 1
    return Antecedents(
        mentions.new_zeros(shape).index_put((later, ranks), pairs.amin(0)[order]),
        answers.scores.new_full(shape, -torch.inf).index_put(
            (later, ranks), answers.scores[kept][order]
        ),
    )


def answer_loss(answers: Answers, labels: Tensor, answer_labels: Tensor) -> Tensor:
    """The marginal likelihood of the gold answers before the mention, and of those after it.

    labels: (n_questions,), as `antecedent_loss` takes them
    answer_labels: (n_questions, n_answers)
    """
    judged = answers.scores.isfinite() & (answer_labels != UNJUDGED)
    gold = (answer_labels == labels[:, None]) & (answer_labels != NOT_A_MENTION)
    loss = _EVERY_ANSWER_WEIGHT * functional.binary_cross_entropy_with_logits(
        answers.scores[judged], gold[judged].float(), reduction="sum"
    )
    for side in (answers.is_earlier, ~answers.is_earlier):
        scores = answers.scores.masked_fill(~side, -torch.inf)
        loss = loss + antecedent_loss(scores, labels, answer_labels)
    return loss


def _reverse(answers: Answers) -> tuple[Tensor, Tensor]:
    """Where each pair stands the other way round, among the flattened scores, and if it does."""
    real, asked = answers.scores.isfinite(), answers.questions[:, None]
    keys, order = (asked * _STRIDE + answers.spans).where(real, -1).flatten().sort()
    wanted = answers.spans * _STRIDE + asked
    places = torch.searchsorted(keys, wanted).clamp(max=len(keys) - 1)
    return order[places], real & (keys[places] == wanted)
