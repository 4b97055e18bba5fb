"""What has been seen of one form of a name."""

from collections import Counter
from dataclasses import dataclass, field

from spacy_coref.decoding.entity import Entity
from spacy_coref.text.names import Name


@dataclass
class Form:
    name: Name
    entity: Entity
    uses: int = 0
    last_use: int = -1  # a mention of the whole text
    # The model's probability for each other name, summed over this one's uses.
    votes: dict[Name, float] = field(default_factory=dict)
    meetings: Counter[Name] = field(default_factory=Counter)
