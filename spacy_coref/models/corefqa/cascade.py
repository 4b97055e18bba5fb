"""The span ranker decides what it is sure of, and CorefQA is asked about the rest."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Protocol

import numpy as np
from scipy.special import log_expit, softmax
from thinc.api import Model

from spacy_coref.document import CorefError
from spacy_coref.models.contract import CorefModel, Outcome, Ranking, Task, TokenSpan, Trained
from spacy_coref.models.corefqa.forward import run_questions
from spacy_coref.models.span_ranker import get_head, set_precision


class Ranker(Protocol):
    @property
    def trained(self) -> Trained:
        """It may be loaded on first use."""


def make_cascade(reader: Model, ranker: Ranker, *, sure: float, reader_weight: float) -> CorefModel:
    if reader.name != "corefqa":
        raise CorefError("A cascade's reader must be spacy_coref.CorefQA.v1.")
    if not (0 <= sure <= 1 and 0 <= reader_weight <= 1):
        raise CorefError("A cascade's `sure` and `reader_weight` must be from 0 to 1.")
    forward = partial(_forward, ranker, sure, reader_weight)
    refs: dict[str, Model | None] = {name: reader.get_ref(name) for name in reader.ref_names}
    return Model("cascade", forward, init=reader.init, layers=reader.layers, refs=refs)


def _forward(
    ranker: Ranker, sure: float, weight: float, model: CorefModel, tasks: list[Task], is_train: bool
) -> tuple[Outcome, Callable]:
    if tasks[0].labels is not None:
        return run_questions(model, tasks, is_train)
    trained = ranker.trained
    set_precision(trained.model, get_head(model).precision)
    outcome = trained.model.predict(
        [replace(task, scheme=trained.schemes.get(task.scheme.name)) for task in tasks]
    )
    n_remembered, given, unsure = len(tasks[0].memory or ()), [], []
    for task, ranking in zip(tasks, outcome.rankings, strict=True):
        spans = [(start, end) for start, end in ranking.spans.tolist()]
        given.append(replace(task, mentions=spans))
        unsure.append([spans[mention] for mention in doubtful(ranking, n_remembered, sure)])
    answered, backprop = run_questions(model, given, is_train, only=unsure)
    blend = partial(_blend, weight=weight)
    rankings = list(map(blend, outcome.rankings, answered.rankings, given, unsure))
    return replace(outcome, rankings=rankings), backprop


def doubtful(ranking: Ranking, n_remembered: int, sure: float) -> list[int]:
    """The mentions whose likeliest entity, old or new, has a probability below `sure`."""
    shares = softmax(np.pad(ranking.scores, ((0, 0), (1, 0))), axis=1).tolist()
    entities, found = list(range(n_remembered)), []
    for mention, candidates in enumerate(ranking.antecedents.tolist()):
        totals = defaultdict(float, {len(entities): shares[mention][0]})
        for candidate, share in zip(candidates, shares[mention][1:], strict=True):
            if share:
                totals[entities[candidate]] += share
        entities.append(best := max(totals, key=totals.__getitem__))
        if totals[best] < sure:
            found.append(mention)
    return found


def _blend(
    own: Ranking, answered: Ranking, task: Task, unsure: Sequence[TokenSpan], *, weight: float
) -> Ranking:
    """Mix the reader's score into each pair that it scored, for the doubtful mentions alone."""
    scores, asked = own.scores.copy(), set(unsure)
    # The reader took the mentions as given, so its scores lack the doubt that they are mentions.
    terms, n_remembered = log_expit(own.mention_scores), len(task.memory or ())
    for mention in (m for m, span in enumerate(task.mentions or ()) if span in asked):
        # Both rankings have the same mentions.
        same = own.antecedents[mention, :, None] == answered.antecedents[mention]
        other = np.where(same, answered.scores[mention], -np.inf).max(1)
        both = np.isfinite(other) & np.isfinite(scores[mention])
        other = other[both] + terms[mention] + terms[own.antecedents[mention, both] - n_remembered]
        scores[mention, both] += weight * (other - scores[mention, both])
    return replace(own, scores=scores)
