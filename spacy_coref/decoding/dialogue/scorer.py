"""The learned weights: whether a quotation is speech, and who speaks and hears each turn.

It reads no vector of the encoder, so one set of weights serves every model.
`scripts/fit_speakers.py` makes them.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from spacy_coref.decoding.dialogue.chain import MOVES, Floats, posterior
from spacy_coref.decoding.dialogue.scene import Features, Scene
from spacy_coref.document import CorefError

WEIGHTS = Path(__file__).with_name("scorer.json")
VERSION = 1
ROLES = ("speaker", "listener")

Terms = list[tuple[str, float]]


def role_terms(role: str, features: Features) -> Terms:
    return [(f"{role}: {feature}", value) for feature, value in features.items()]


def move_terms(move: str, settings: Iterable[str]) -> Terms:
    return [(f"move: {move} | {setting}", 1.0) for setting in settings]


def speech_terms(traits: Iterable[str]) -> Terms:
    return [(f"speech: {trait}", 1.0) for trait in ("any", *traits)]


@dataclass(frozen=True)
class Scorer:
    weights: Mapping[str, float]
    # It looks this many turns ahead, and decides the first few. Their mentions then have entities,
    # which are better than the guesses that it had of them.
    n_ahead: int = 24
    n_decided: int = 4

    def is_speech(self, traits: Sequence[str], tokens: tuple[int, int]) -> bool:
        """Rather than a title or a term. `tokens` count from the start of the whole text."""
        return self._score(speech_terms(traits)) >= 0

    def states(self, scene: Scene) -> Floats:
        """returns: (n_turns, n_parties, n_parties), the probability of each speaker and listener"""
        speakers, listeners = (
            np.array([[self._score(role_terms(role, f)) for f in t.features] for t in scene.turns])
            for role in ROLES
        )
        moves = [[self._score(move_terms(m, turn.settings)) for m in MOVES] for turn in scene.turns]
        allowed = scene.allowed()
        return posterior(speakers + allowed[0], listeners + allowed[1], np.array(moves)).states

    def _score(self, terms: Terms) -> float:
        return sum((value * self.weights.get(term, 0) for term, value in terms), 0.0)

    def to_disk(self, path: Path) -> None:
        stored = {"version": VERSION, "weights": dict(sorted(self.weights.items()))}
        path.write_text(json.dumps(stored, indent=0) + "\n", encoding="utf-8")


@cache
def load_scorer(path: Path = WEIGHTS) -> Scorer:
    stored = json.loads(path.read_bytes())
    if stored["version"] != VERSION:
        raise CorefError(f"{path} is in format {stored['version']}, not {VERSION}. Fit it again.")
    return Scorer(stored["weights"])
