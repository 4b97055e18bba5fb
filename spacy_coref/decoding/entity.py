"""What is known of an entity, apart from its mentions, of which a long text has too many."""

from collections import Counter
from dataclasses import dataclass, field

from spacy_coref.text.names import Name


@dataclass(eq=False)
class Entity:
    number: int
    size: int = 0
    last_seen: int = 0  # a token of the whole text
    label: str = ""  # its name, or else its first mention that is no pronoun, or else a pronoun
    is_described: bool = False
    roles: Counter[str] = field(default_factory=Counter)  # of its mentions, for agreement
    narrates: bool = False
    speaker: str = ""  # the label under which it says "I"
    name: Name | None = None  # under which the cast has it
    # The entity that stands for all the forms of its name.
    leader: "Entity | None" = None

    @property
    def identity(self) -> "Entity":
        return self.leader or self
