"""What an entity's mentions so far rule out.

The model judges pairs. After one wrong link from "we" to "I", every later "we" would follow.
"""

from collections import Counter
from typing import NamedTuple
from weakref import WeakValueDictionary

from spacy_coref.decoding.entity import Entity
from spacy_coref.text.lexicon import FEMININE, LISTENER, MASCULINE, SPEAKER, THEY, WE

# Outside quotation marks, a mention is the narrator's own "I", or tells of someone else.
NARRATING, NARRATED = "narrating", "narrated"

# "I" goes with "they", which may be one person.
_RIVALS = {
    SPEAKER: (WE,),
    WE: (SPEAKER, MASCULINE, FEMININE),
    MASCULINE: (FEMININE, THEY, WE),
    FEMININE: (MASCULINE, THEY, WE),
    THEY: (MASCULINE, FEMININE),
}
# An entity refuses a pronoun once it has this many rivals, and twice as many as of its own kind.
_MIN_RIVALS = 6
# A narrator has this many mentions as "I", and this many times as many as in the third person.
_MIN_NARRATING, _NARRATING_RATIO = 8, 3
# Tokens after which a silent narrator is forgotten, as the writer of a letter should be.
_NARRATOR_REACH = 6000
# With a lower ratio of quoted to unquoted "I", a text may be a transcript with many speakers.
_MIN_QUOTED_RATIO = 0.1


class Role(NamedTuple):
    """What a mention says of its entity."""

    person: str  # that of a pronoun, and empty for any other mention
    is_quoted: bool
    speaker: str  # who says it, where the Doc has speakers

    @property
    def voice(self) -> str:
        if self.is_quoted or self.speaker or self.person in (LISTENER, WE):
            return ""
        return NARRATING if self.person == SPEAKER else NARRATED

    @property
    def is_own_voice(self) -> bool:
        """Whether it is the "I" of a speaker that the Doc names."""
        return bool(self.speaker) and self.person == SPEAKER and not self.is_quoted


def narrates(entity: Entity) -> bool:
    needed = max(_MIN_NARRATING, _NARRATING_RATIO * entity.roles[NARRATED])
    return entity.roles[NARRATING] >= needed


class Agreement:
    def __init__(self) -> None:
        self._narrator: Entity | None = None
        self._last_narrating = 0
        self._totals: Counter[str] = Counter()
        # Weak, so that a speaker is forgotten along with the entity.
        self._speakers: WeakValueDictionary[str, Entity] = WeakValueDictionary()

    def required(self, role: Role) -> Entity | None:
        """The entity of a known speaker's or an established narrator's "I"."""
        if role.is_own_voice:
            return self._speakers.get(role.speaker)
        return self._narrator if role.voice == NARRATING and self._quotes_speech() else None

    def admits(self, entity: Entity, role: Role) -> bool:
        if role.is_own_voice and entity.speaker not in ("", role.speaker):
            return False
        if role.voice == NARRATED and entity is self._narrator and self._quotes_speech():
            return False
        rivals = sum(entity.roles[rival] for rival in _RIVALS.get(role.person, ()))
        return rivals < max(_MIN_RIVALS, 2 * entity.roles[role.person])

    def record(self, entity: Entity, role: Role) -> None:
        entity.roles.update((role.person, role.voice))
        self._totals.update((role.person, role.voice))
        if role.is_own_voice:
            self._speakers[role.speaker], entity.speaker = entity, role.speaker
        if role.voice == NARRATING:
            if narrates(entity):
                self._narrator, self._last_narrating = entity, entity.last_seen
        elif entity.last_seen > self._last_narrating + _NARRATOR_REACH:
            self._narrator = None

    def _quotes_speech(self) -> bool:
        unquoted = self._totals[NARRATING]
        return self._totals[SPEAKER] - unquoted >= _MIN_QUOTED_RATIO * unquoted
