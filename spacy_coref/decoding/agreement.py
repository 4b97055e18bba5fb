"""What an entity's mentions so far rule out.

The model judges pairs. After one wrong link from "we" to "I", every later "we" would follow.
"""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakValueDictionary

import numpy as np

from spacy_coref.annotations.context import find_speakers
from spacy_coref.decoding.entity import Entity
from spacy_coref.decoding.passage import Passage
from spacy_coref.decoding.snapshot import EntityTable, State
from spacy_coref.text.lexicon import FEMININE, LISTENER, MASCULINE, SPEAKER, THEY, WE
from spacy_coref.text.transcripts import is_label, may_be_one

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


@dataclass(frozen=True)
class AgreementRules:
    # An entity refuses a pronoun once it has this many rivals, and this many for each of its kind.
    # With fewer, the rivals may themselves be the wrong links.
    min_rivals: int = 6
    rival_ratio: int = 2
    # A narrator has this many mentions as "I", and this many for each in the third person.
    min_narrating: int = 8
    narrating_ratio: int = 3
    # Tokens after which a silent narrator is forgotten, as the writer of a letter should be.
    narrator_reach: int = 6000
    # With a lower ratio of quoted to unquoted "I", a text may be a transcript with many speakers.
    min_quoted_ratio: float = 0.1


class Role(NamedTuple):
    """What a mention says of its entity."""

    person: str  # that of a pronoun, and empty for any other mention
    is_quoted: bool
    speaker: str  # who says it, where the Doc has speakers
    is_label: bool = False  # the name that opens a line of a transcript

    @property
    def voice(self) -> str:
        if self.is_quoted or self.speaker or self.person in (LISTENER, WE):
            return ""
        return NARRATING if self.person == SPEAKER else NARRATED

    @property
    def is_own_voice(self) -> bool:
        """Whether it is the "I" or the label of a speaker that the Doc names."""
        is_speaker = self.person == SPEAKER or self.is_label
        return bool(self.speaker) and is_speaker and not self.is_quoted

    def rules_out(self, speaker: str) -> bool:
        """A speaker is not another one, and does not call themselves "you"."""
        is_same = may_be_one(self.speaker, speaker) if self.is_label else self.speaker == speaker
        if self.is_own_voice:
            return not is_same
        return is_same and self.person == LISTENER and not self.is_quoted


def find_roles(passage: Passage) -> list[Role]:
    doc, words, persons = passage.doc, passage.words, passage.lexicon.persons
    speakers = find_speakers(doc) or [""] * len(doc)
    quoted = np.zeros(len(doc), bool)
    for quotation in passage.quotations:
        quoted[words[quotation.opening].i : words[quotation.closing - 1].i + 1] = True
    return [
        Role(
            person=persons.get(passage.word_of(mention), ""),
            is_quoted=quoted[start],
            speaker=speakers[start],
            is_label=bool(speakers[start]) and is_label(doc[start:end], speakers[start]),
        )
        for mention, (start, end) in enumerate(passage.spans)
    ]


class Agreement:
    def __init__(self, rules: AgreementRules) -> None:
        self._rules = rules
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

    @property
    def narrator(self) -> Entity | None:
        return self._narrator

    def admits(self, entity: Entity, role: Role) -> bool:
        if entity.speaker and role.rules_out(entity.speaker):
            return False
        if role.voice == NARRATED and entity is self._narrator and self._quotes_speech():
            return False
        rivals = sum(entity.roles[rival] for rival in _RIVALS.get(role.person, ()))
        return rivals < max(
            self._rules.min_rivals, self._rules.rival_ratio * entity.roles[role.person]
        )

    def record(self, entity: Entity, role: Role) -> None:
        """Take note of a mention, whose role is already among the entity's."""
        rules, roles = self._rules, entity.roles
        needed = max(rules.min_narrating, rules.narrating_ratio * roles[NARRATED])
        entity.narrates = roles[NARRATING] >= needed
        self._totals.update((role.person, role.voice))
        if role.is_own_voice:
            self._speakers[role.speaker] = entity
            # The fullest label stays, or "DOE" would let "JOHN DOE" join "JANE DOE".
            entity.speaker = max(role.speaker, entity.speaker, key=len)
        if role.voice == NARRATING:
            if entity.narrates:
                self._narrator, self._last_narrating = entity, entity.last_seen
        elif entity.last_seen > self._last_narrating + rules.narrator_reach:
            self._narrator = None

    def to_state(self, table: EntityTable) -> State:
        return {
            "narrator": table.refer(self._narrator),
            "last_narrating": self._last_narrating,
            "totals": self._totals,
            "speakers": {label: table.refer(own) for label, own in self._speakers.items()},
        }

    def restore(self, state: State, table: EntityTable) -> None:
        self._narrator, self._last_narrating = table.get(state["narrator"]), state["last_narrating"]
        self._totals = Counter(state["totals"])
        self._speakers.update({label: table[own] for label, own in state["speakers"].items()})

    def _quotes_speech(self) -> bool:
        unquoted = self._totals[NARRATING]
        return self._totals[SPEAKER] - unquoted >= self._rules.min_quoted_ratio * unquoted
