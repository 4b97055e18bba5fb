"""CorefQA's forward and backward pass."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from spacy_coref.models.contract import CorefModel, Outcome, Ranking, Task
from spacy_coref.models.corefqa.answer_search import Interview
from spacy_coref.models.packing import Pack
from spacy_coref.models.ranking import Bridge
from spacy_coref.models.span_ranker import get_encoder, get_head
from spacy_coref.nn.corefqa.answers import (
    Answers,
    answer_loss,
    as_antecedents,
    both_ways,
    recovered,
)
from spacy_coref.nn.loss import UNJUDGED, label_spans
from spacy_coref.nn.mention_proposer import CERTAIN
from spacy_coref.nn.spans import look_up


@dataclass(frozen=True)
class _OutOfReach:
    """A memory of nothing but its size: questions reach earlier segments only by their overlap."""

    n_mentions: int

    def __len__(self) -> int:
        return self.n_mentions

    def keep(self, rows: Sequence[int]) -> "_OutOfReach":
        return _OutOfReach(len(rows))


def run_questions(model: CorefModel, tasks: list[Task], is_train: bool) -> tuple[Outcome, Callable]:
    encoder: Any = get_encoder(model)
    shim: Any = get_head(model)
    pack = Pack(tasks, shim.device, {})
    if not len(pack.tokens):
        return Outcome([Ranking.empty()] * len(tasks), memory=tasks[0].memory), lambda weight: []
    if tasks[0].mentions is not None:
        spans = pack.given_mentions()
        scores = torch.full((len(spans),), CERTAIN, device=spans.device)
        with torch.no_grad():
            interview = Interview(encoder, shim.ranker, pack, spans, scores)
            return _answer(interview, scores, _rows(spans, spans)), lambda weight: []

    arrays, backprop_encoder = encoder([task.doc for task in tasks], is_train)
    bridge = Bridge(arrays, shim.device, is_train)
    with torch.set_grad_enabled(is_train):
        vectors, finder = bridge.words(pack), shim.ranker.finder
        spans, scores = finder.score_all(vectors, pack.tokens)
        interview = Interview(encoder, shim.ranker, pack, spans, scores)
        if not is_train:
            proposed = finder.keep(spans, scores, pack.tokens)
            return _answer(interview, scores, proposed), lambda weight: []
        bridge.loss = _mention_questions(interview, vectors) + _free_questions(interview)
    outcome = Outcome(loss=bridge.loss.item())
    return outcome, lambda weight: backprop_encoder(bridge.backprop(weight, model.ops))


def _answer(interview: Interview, scores: Tensor, proposed: Tensor) -> Outcome:
    pack, task = interview.pack, interview.pack.tasks[0]
    questions = proposed
    if task.doubtful is not None:
        questions = _rows(pack.spans_of([t.doubtful or () for t in pack.tasks]), interview.spans)
    answers = interview.ask(questions)
    if task.mentions is None:
        # Asking about a span that an answer brought back gives its score the other way round.
        answers = Answers.join([answers, interview.ask(recovered(answers))])
    mentions = torch.cat([proposed, answers.questions]).unique()
    antecedents = as_antecedents(both_ways(answers), mentions)
    n_remembered = len(task.memory or ())
    antecedents = replace(antecedents, indices=antecedents.indices + n_remembered)
    rankings = pack.unpack(interview.spans[mentions], scores[mentions], antecedents)
    return Outcome(rankings, memory=_OutOfReach(n_remembered + len(mentions)))


def _mention_questions(interview: Interview, vectors: Tensor) -> Tensor:
    head, tokens = interview.head, interview.pack.tokens
    gold = interview.pack.gold(max_width=head.finder.max_span_width)
    dropped = functional.dropout(vectors, head.finder.dropout)
    survivors, _, loss = head.finder.learn_spans(dropped, tokens, gold)
    labels = label_spans(interview.spans, tokens.documents[interview.starts], gold)
    rows = _rows(survivors, interview.spans)
    rows = rows[labels[rows] != UNJUDGED]
    asked = rows[torch.randperm(len(rows))[: head.n_questions]]
    answers = both_ways(interview.ask(asked, labels))
    # The sample stands for all the questions, so it weighs as much against the mention loss.
    weight = len(rows) / max(len(asked), 1)
    return loss + weight * answer_loss(answers, labels[asked], labels[answers.spans])


def _free_questions(interview: Interview) -> Tensor | float:
    pack = interview.pack
    loss: Tensor | float = 0.0
    for number, task in enumerate(pack.tasks):
        for question in task.questions if len(pack.words[number]) else ():
            spans = pack.spans_of([*[()] * number, question.answers])
            gold = _rows(spans, interview.spans)
            # An answer that is too wide to be scored must not teach that there is none.
            if len(gold) or not question.answers:
                answers = interview.ask_freely(number, question.text, gold)
                is_gold = torch.isin(answers.spans, gold).long()
                loss = loss + answer_loss(answers, gold.new_ones(1), is_gold)
            else:
                warnings.warn(
                    "Some questions teach nothing, as their answers are wider than max_span_width "
                    "or cross a blank line.",
                    stacklevel=1,
                )
    return loss


def _rows(spans: Tensor, among: Tensor) -> Tensor:
    """The rows of those of `spans` that are among the others."""
    numbers = torch.arange(1, len(among) + 1, device=among.device)
    found = look_up(spans, known=among, values=numbers)
    return found[found > 0] - 1
