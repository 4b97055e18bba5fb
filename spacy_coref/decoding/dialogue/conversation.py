"""Whose turn it is. The model often takes two speakers' "I" for one, and the layout tells more."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from spacy_coref.decoding.dialogue.turns import Floor, Turn
from spacy_coref.decoding.entity import Entity

# Gives mentions one entity: the expected one if there is any, and never the excluded one.
Decide = Callable[[Sequence[int], Entity | None, Entity | None], Entity | None]


class Dialogue:
    """Decides each turn's "I" and "you" together, before the mentions around them."""

    def __init__(self, decide: Decide) -> None:
        self._decide = decide
        self._conversation = Conversation()

    def hear(self, turn: Turn) -> None:
        if turn.floor is Floor.OPEN:
            self._conversation = Conversation()
        talk = Conversation() if turn.floor is Floor.ASIDE else self._conversation
        # The model is surer of a tag than of any "I", so those get no vote on it.
        tagged = None if turn.tag is None else self._decide([turn.tag], None, None)
        speaker = self._decide(turn.speaker, tagged or talk.next_speaker(turn), talk.not_next(turn))
        talk.hear(turn, speaker)
        self._decide(turn.listener, None, speaker)


@dataclass
class Conversation:
    """The parties to the latest turn, where they are known."""

    speaker: Entity | None = None
    listener: Entity | None = None
    # Until someone asks or addresses another, these may be separate statements, as in the news.
    is_dialogue: bool = False

    def next_speaker(self, turn: Turn) -> Entity | None:
        if turn.floor is Floor.KEPT:
            return self.speaker
        return self.listener if self._passes(turn) else None

    def not_next(self, turn: Turn) -> Entity | None:
        return self.speaker if self._passes(turn) else None

    def hear(self, turn: Turn, speaker: Entity | None) -> None:
        """Move on to this turn, which answers whoever else spoke last."""
        if speaker and self.speaker and speaker.identity is self.speaker.identity:
            listener = self.listener
        elif speaker and not self.speaker:
            is_other = self.listener and self.listener.identity is not speaker.identity
            listener = self.listener if is_other else None
        else:
            listener = self.speaker if speaker or self._passes(turn) else None
        self.speaker, self.listener = speaker, listener
        self.is_dialogue |= turn.asks or bool(turn.listener)

    def _passes(self, turn: Turn) -> bool:
        return turn.floor is Floor.PASSED and (self.is_dialogue or bool(turn.listener))
