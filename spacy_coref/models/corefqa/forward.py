"""CorefQA's forward and backward pass."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from spacy_coref.annotations.context import get_questions
from spacy_coref.models.bridge import Bridge
from spacy_coref.models.contract import CorefModel, Outcome, Ranking, Task, TokenSpan
from spacy_coref.models.corefqa.answer_search import AnswerSearch
from spacy_coref.models.memories import OutOfReach
from spacy_coref.models.packing import Pack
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


def run_questions(
    model: CorefModel,
    tasks: list[Task],
    is_train: bool,
    only: Sequence[Sequence[TokenSpan]] | None = None,
) -> tuple[Outcome, Callable]:
    """only: for each task, those of its given mentions to ask about"""
    encoder: Any = get_encoder(model)
    shim: Any = get_head(model)
    pack = Pack(tasks, shim.device, {})
    if not len(pack.tokens):
        return Outcome([Ranking.empty()] * len(tasks), memory=tasks[0].memory), lambda weight: []
    if tasks[0].mentions is not None:
        spans = pack.given_mentions()
        scores = torch.full((len(spans),), CERTAIN, device=spans.device)
        with torch.no_grad():
            search = AnswerSearch(encoder, shim.ranker, pack, spans, scores)
            asked = _rows(spans if only is None else pack.spans_of(only), spans)
            return _answer(search, scores, _rows(spans, spans), asked), lambda weight: []

    arrays, backprop_encoder = encoder([task.doc for task in tasks], is_train)
    bridge = Bridge(arrays, shim.device, is_train)
    with torch.set_grad_enabled(is_train):
        vectors, finder = bridge.words(pack), shim.ranker.finder
        spans, scores = finder.score_all(vectors, pack.tokens)
        search = AnswerSearch(encoder, shim.ranker, pack, spans, scores)
        if tasks[0].labels is None:
            proposed = finder.keep(spans, scores, pack.tokens)
            return _answer(search, scores, proposed, proposed), lambda weight: []
        bridge.loss = _mention_questions(search, vectors) + _free_questions(search)
    outcome = Outcome(loss=bridge.loss.item())
    return outcome, lambda weight: backprop_encoder(bridge.backprop(weight, model.ops))


def _answer(search: AnswerSearch, scores: Tensor, proposed: Tensor, questions: Tensor) -> Outcome:
    pack, task = search.pack, search.pack.tasks[0]
    answers = search.ask(questions)
    if task.mentions is None:
        # Asking about a span that an answer brought back gives its score the other way round.
        answers = Answers.join([answers, search.ask(recovered(answers))])
    mentions = torch.cat([proposed, answers.questions]).unique()
    antecedents = as_antecedents(both_ways(answers), mentions)
    n_remembered = len(task.memory or ())
    antecedents = replace(antecedents, indices=antecedents.indices + n_remembered)
    rankings = pack.unpack(search.spans[mentions], scores[mentions], antecedents)
    return Outcome(rankings, memory=OutOfReach(n_remembered + len(mentions)))


def _mention_questions(search: AnswerSearch, vectors: Tensor) -> Tensor:
    head, tokens = search.head, search.pack.tokens
    gold = search.pack.gold(max_width=head.finder.max_span_width)
    dropped = functional.dropout(vectors, head.finder.dropout)
    survivors, _, loss = head.finder.learn_spans(dropped, tokens, gold)
    labels = label_spans(search.spans, tokens.documents[search.starts], gold)
    rows = _rows(survivors, search.spans)
    rows = rows[labels[rows] != UNJUDGED]
    asked = rows[torch.randperm(len(rows))[: head.n_questions]]
    answers = both_ways(search.ask(asked, labels))
    # The sample stands for all the questions, so it weighs as much against the mention loss.
    weight = len(rows) / max(len(asked), 1)
    return loss + weight * answer_loss(answers, labels[asked], labels[answers.spans])


def _free_questions(search: AnswerSearch) -> Tensor | float:
    pack = search.pack
    loss: Tensor | float = 0.0
    for number, task in enumerate(pack.tasks):
        for text, characters in get_questions(task.doc) if len(pack.words[number]) else ():
            # An answer that starts or ends inside a token takes all of it.
            found = (task.doc.char_span(*ends, alignment_mode="expand") for ends in characters)
            right = [(span.start, span.end) for span in found if span]
            spans = pack.spans_of([*[()] * number, right])
            gold = _rows(spans, search.spans)
            # An answer that is too wide to be scored must not teach that there is none.
            if len(gold) or not right:
                answers = search.ask_freely(number, text, gold)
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
