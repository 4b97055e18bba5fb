"""What an entity's mentions so far rule out.

The model judges pairs. After one wrong link from "we" to "I", every later "we" would follow.
"""

from collections import Counter

from spacy_coref.decoding.entity import Entity
from spacy_coref.decoding.lexicon import FEMININE, LISTENER, MASCULINE, SPEAKER, THEY, WE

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


def roles_of(person: str, *, is_narration: bool) -> tuple[str, ...]:
    """`person` is that of a pronoun, and empty for any other mention."""
    if not is_narration or person in (LISTENER, WE):
        return (person,)
    return person, NARRATING if person == SPEAKER else NARRATED


class Agreement:
    def __init__(self) -> None:
        self._narrator: Entity | None = None
        self._last_narrating = 0
        self._totals: Counter[str] = Counter()

    def narrator(self, roles: tuple[str, ...]) -> Entity | None:
        """The entity that a mention must have, if it is an established narrator's "I"."""
        return self._narrator if NARRATING in roles and self._quotes_speech() else None

    def admits(self, entity: Entity, roles: tuple[str, ...]) -> bool:
        if NARRATED in roles and entity is self._narrator and self._quotes_speech():
            return False
        rivals = sum(entity.roles[rival] for rival in _RIVALS.get(roles[0], ()))
        return rivals < max(_MIN_RIVALS, 2 * entity.roles[roles[0]])

    def record(self, entity: Entity, roles: tuple[str, ...]) -> None:
        entity.roles.update(roles)
        self._totals.update(roles)
        if NARRATING in roles:
            needed = max(_MIN_NARRATING, _NARRATING_RATIO * entity.roles[NARRATED])
            if entity.roles[NARRATING] >= needed:
                self._narrator, self._last_narrating = entity, entity.last_seen
        elif entity.last_seen > self._last_narrating + _NARRATOR_REACH:
            self._narrator = None

    def _quotes_speech(self) -> bool:
        unquoted = self._totals[NARRATING]
        return self._totals[SPEAKER] - unquoted >= _MIN_QUOTED_RATIO * unquoted
