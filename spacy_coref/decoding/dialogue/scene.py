"""A run of turns and the parties who may take them, as the scorer sees it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from spacy_coref.decoding.dialogue.chain import Floats
from spacy_coref.decoding.dialogue.conversation import Party

Features = dict[str, float]
Tokens = tuple[int, int]  # of the whole text


@dataclass(frozen=True)
class SceneTurn:
    tokens: Tokens
    settings: Sequence[str]  # what bears on the move into it
    features: Sequence[Features]  # of each party
    # Positions among the parties, where the speaker or the listener is not in doubt.
    known: tuple[int | None, int | None] = (None, None)
    is_nested: bool = False


@dataclass(frozen=True)
class Scene:
    parties: Sequence[Party | None]  # None for someone whom the text does not mention
    mentions: Sequence[Sequence[Tokens]]  # those that each party is likely to have here
    turns: Sequence[SceneTurn]

    def allowed(self) -> Floats:
        """returns: (2, n_turns, n_parties), -inf for a speaker or a listener who is ruled out"""
        scores = np.zeros((2, len(self.turns), len(self.parties)))
        for number, turn in enumerate(self.turns):
            for role, party in enumerate(turn.known):
                if party is not None:
                    scores[role, number] = -np.inf
                    scores[role, number, party] = 0
        return scores
