"""The scorer's weights, by maximum likelihood over the turns whose parties are known."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit, log_expit

from spacy_coref.decoding.dialogue.chain import MOVES, Floats, posterior
from spacy_coref.decoding.dialogue.scene import Scene
from spacy_coref.decoding.dialogue.scorer import (
    ROLES,
    Scorer,
    Terms,
    move_terms,
    role_terms,
    speech_terms,
)
from spacy_coref.decoding.entity import Entity
from spacy_coref.decoding.entity_decoder import EntityDecoder
from spacy_coref.training.speakers.lessons import NOBODY, Lesson
from spacy_coref.training.speakers.replay import replay

# The mean of the prior, where it is not zero. LitBank has lost its paragraph breaks, and its
# excerpts are short, so few labels bear on these.
CONVENTIONS = {
    "move: goes on | continued": 10.0,
    "move: goes on | inline": 5.0,
    "move: turns to another | inline": 3.0,
    "move: answers | passed": 3.0,
    "move: goes on | passed": -3.0,
    "move: turns to another | passed": -3.0,
    "speaker: tag": 2.0,
    "speaker: told the last story": 3.0,
    "speaker: lead subject before a pause": 2.0,
}
_VARIANCE = 2.0
_MIN_USES = 5
_MIN_WEIGHT = 0.02
_MAX_STEPS = 60
# Turns in a scene. Each label counts once, as such scenes do not overlap.
_WHOLE = 1000

Loss = Callable[[Floats], tuple[float, Floats]]  # from scores to a loss and its gradient


@dataclass
class Cases:
    # With -inf for the speakers and listeners that are wrong: (2, n_turns, n_parties).
    scenes: list[tuple[Scene, Floats]] = field(default_factory=list)
    quotations: list[tuple[Sequence[str], bool]] = field(default_factory=list)  # speech or not


@dataclass(frozen=True)
class _Witness(Scorer):
    scenes: list[Scene] = field(default_factory=list)
    quotations: list[tuple[Sequence[str], tuple[int, int]]] = field(default_factory=list)

    def is_speech(self, traits: Sequence[str], tokens: tuple[int, int]) -> bool:
        self.quotations.append((traits, tokens))
        return super().is_speech(traits, tokens)

    def states(self, scene: Scene) -> Floats:
        self.scenes.append(scene)
        return super().states(scene)


def gather(lessons: Sequence[Lesson], decoder: EntityDecoder, scorer: Scorer) -> Cases:
    """Who may speak depends on earlier decisions, so it decodes the lessons with a first scorer."""
    cases = Cases()
    for lesson in lessons:
        witness = _Witness(scorer.weights, n_ahead=_WHOLE, n_decided=_WHOLE)
        identities = lesson.identities(replay(lesson.steps, replace(decoder, dialogue=witness))[0])
        for traits, tokens in witness.quotations if lesson.is_complete else ():
            if (answer := lesson.answer("speaker", *tokens)) and "nested" not in traits:
                cases.quotations.append((traits, answer != NOBODY))
        for scene in witness.scenes:
            right = _right(scene, lesson, identities)
            if (right != scene.allowed()).any():
                cases.scenes.append((_as_written(scene, lesson), right))
    return cases


def _right(scene: Scene, lesson: Lesson, identities: dict[int, set[Hashable]]) -> Floats:
    names = [lesson.who(spans) for spans in scene.mentions]
    for party, known in zip(scene.parties, names, strict=True):
        # A novel's character may not be named in this passage.
        if isinstance(party, Entity) and not lesson.is_complete:
            known |= identities.get(party.identity.number, set())
    scores, strangers = scene.allowed(), [party is None for party in scene.parties]
    for number, turn in enumerate(scene.turns):
        for place, role in enumerate(ROLES):
            answer = None if turn.is_nested else lesson.answer(role, *turn.tokens)
            if answer not in (None, NOBODY) and turn.known[place] is None:
                right = [answer in own for own in names]
                right = strangers if lesson.is_complete and not any(right) else right
                own = scores[:, number].copy()
                own[place] = np.where(right, 0, -np.inf)
                # Some pair of two different parties must be left.
                if np.isfinite(own).any(1).all() and np.isfinite(own).any(0).sum() > 1:
                    scores[:, number] = own
    return scores


def _as_written(scene: Scene, lesson: Lesson) -> Scene:
    """An author gives a tag where the turns alone would mislead, and a hidden one is such a tag."""
    turns = [
        replace(turn, settings=list(dict.fromkeys([*turn.settings, "tagged"])))
        if not lesson.is_complete and lesson.answer("speaker", *turn.tokens)
        else turn
        for turn in scene.turns
    ]
    return replace(scene, turns=turns)


def fit(cases: Cases) -> Scorer:
    is_speech = np.array([answer for _, answer in cases.quotations])
    rows: list[Terms] = []
    for scene, _ in cases.scenes:
        rows += [role_terms(role, f) for role in ROLES for t in scene.turns for f in t.features]
        rows += [move_terms(move, turn.settings) for turn in scene.turns for move in MOVES]
    limits = [np.stack([scene.allowed(), right], axis=2) for scene, right in cases.scenes]

    def speech_loss(scores: Floats) -> tuple[float, Floats]:
        return -log_expit(np.where(is_speech, scores, -scores)).sum(), expit(scores) - is_speech

    def scene_loss(scores: Floats) -> tuple[float, Floats]:
        """log Σ_{all states} − log Σ_{right states}"""
        loss, gradients = 0.0, []
        for limit in limits:
            _, n_turns, _, n_parties = limit.shape
            ends = np.cumsum([2 * n_turns * n_parties, n_turns * len(MOVES)])
            roles, moves, scores = np.split(scores, ends)
            speakers, listeners = roles.reshape(2, n_turns, 1, n_parties) + limit
            found = posterior(speakers, listeners, moves.reshape(n_turns, -1))
            loss += found.log_total[0] - found.log_total[1]
            expected = (found.states.sum(-1), found.states.sum(-2), found.moves)
            gradients += [(own[:, 0] - own[:, 1]).ravel() for own in expected]
        return loss, np.concatenate(gradients)

    quotations = [speech_terms(traits) for traits, _ in cases.quotations]
    return Scorer(_minimise(speech_loss, quotations) | _minimise(scene_loss, rows))


def _minimise(loss: Loss, rows: Sequence[Terms]) -> dict[str, float]:
    """With a Gaussian prior. Each row's score is the weighted sum of its terms."""
    uses = Counter(term for row in rows for term, _ in row)
    terms = sorted(term for term, n in uses.items() if n >= _MIN_USES or term in CONVENTIONS)
    columns = {term: column for column, term in enumerate(terms)}
    cells = [(x, i, columns[t]) for i, row in enumerate(rows) for t, x in row if t in columns]
    values, *places = zip(*cells, strict=True)
    features = csr_array((values, places), shape=(len(rows), len(terms)))
    means = np.array([CONVENTIONS.get(term, 0.0) for term in terms])

    def objective(weights: Floats) -> tuple[float, Floats]:
        value, gradient = loss(features @ weights)
        prior = (weights - means) / _VARIANCE
        return value + (weights - means) @ prior / 2, features.T @ gradient + prior

    found = minimize(objective, means, jac=True, method="L-BFGS-B", options={"maxiter": _MAX_STEPS})
    pairs = zip(terms, found.x.round(2).tolist(), strict=True)
    return {term: weight for term, weight in pairs if abs(weight) >= _MIN_WEIGHT}
