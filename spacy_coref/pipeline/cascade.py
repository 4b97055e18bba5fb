"""The span ranker decides what it is sure of, and CorefQA is asked about the rest."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from scipy.special import log_expit, softmax
from thinc.api import Model

from spacy_coref.document import CorefError
from spacy_coref.models.contract import CorefModel, Outcome, Ranking, Task
from spacy_coref.models.corefqa.forward import run_questions
from spacy_coref.models.span_ranker import get_head, set_precision
from spacy_coref.storage.model_files import RANKER, Companion


def build_cascade(
    reader: Model, ranker: str = "en_coref_base", sure: float = 0.9, reader_weight: float = 0.2
) -> CorefModel:
    """spacy_coref.Cascade.v1: only its `reader` trains."""
    if reader.name != "corefqa":
        raise CorefError("A cascade's reader must be spacy_coref.CorefQA.v1.")
    if not (0 <= sure <= 1 and 0 <= reader_weight <= 1):
        raise CorefError("A cascade's `sure` and `reader_weight` must be from 0 to 1.")
    forward = partial(_forward, sure, reader_weight)
    refs: dict[str, Model | None] = {name: reader.get_ref(name) for name in reader.ref_names}
    attrs = {RANKER: Companion(ranker)}
    return Model("cascade", forward, init=reader.init, layers=reader.layers, refs=refs, attrs=attrs)


def _forward(
    sure: float,
    weight: float,
    model: CorefModel,
    tasks: list[Task],
    is_train: bool,
) -> tuple[Outcome, Callable]:
    if is_train:
        return run_questions(model, tasks, is_train)
    outcome = _rank(model, tasks)
    n_remembered, questions = len(tasks[0].memory or ()), []
    for task, ranking in zip(tasks, outcome.rankings, strict=True):
        spans = [(start, end) for start, end in ranking.spans.tolist()]
        unsure = [spans[mention] for mention in doubtful(ranking, n_remembered, sure)]
        questions.append(replace(task, mentions=spans, doubtful=unsure))
    answered, backprop = run_questions(model, questions, is_train)
    pairs = zip(outcome.rankings, answered.rankings, questions, strict=True)
    rankings = [_blend(own, other, task, weight) for own, other, task in pairs]
    return replace(outcome, rankings=rankings), backprop


def _rank(model: CorefModel, tasks: list[Task]) -> Outcome:
    ranker = model.attrs[RANKER].trained
    set_precision(ranker.model, get_head(model).precision)
    schemes = [ranker.schemes.get(task.scheme_name) for task in tasks]
    return ranker.model.predict(
        [replace(t, scheme=s.row, has_parts=s.parts) for t, s in zip(tasks, schemes, strict=True)]
    )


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


def _blend(own: Ranking, answered: Ranking, task: Task, weight: float) -> Ranking:
    """Mix the reader's score into each pair that it scored, for the doubtful mentions alone."""
    scores, asked = own.scores.copy(), set(task.doubtful or ())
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
