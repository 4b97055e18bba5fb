"""A tracker's knowledge as plain data, so that a stream can be saved.

A change to what is stored here is a new version of the stream's format.
"""

from collections import Counter
from typing import Any

from spacy_coref.decoding.entity import Entity
from spacy_coref.text.names import Name

State = dict[str, Any]

_PLAIN = ("number", "size", "last_seen", "label", "is_described", "narrates", "speaker")


def name_to_state(name: Name) -> list[Any]:
    return [name.words, name.rank, name.gender, name.style, name.nameless, name.character]


def name_from_state(state: list[Any]) -> Name:
    return Name(tuple(state[0]), *state[1:])


class EntityTable:
    """Many parts of a tracker share one entity, so each is stored once, under its number."""

    def __init__(self) -> None:
        self._entities: dict[int, Entity] = {}

    def refer(self, entity: Entity | None) -> int | None:
        if entity is None:
            return None
        if entity.number not in self._entities:
            self._entities[entity.number] = entity
            self.refer(entity.leader)
        return entity.number

    def __getitem__(self, number: int) -> Entity:
        return self._entities[number]

    def get(self, number: int | None) -> Entity | None:
        return None if number is None else self[number]

    def to_state(self) -> list[State]:
        return [
            {
                **{key: getattr(entity, key) for key in _PLAIN},
                "roles": entity.roles,
                "name": entity.name and name_to_state(entity.name),
                "leader": entity.leader and entity.leader.number,
            }
            for entity in self._entities.values()
        ]

    @classmethod
    def from_state(cls, states: list[State]) -> "EntityTable":
        table = cls()
        for state in states:
            table._entities[state["number"]] = Entity(
                **{key: state[key] for key in _PLAIN},
                roles=Counter(state["roles"]),
                name=state["name"] and name_from_state(state["name"]),
            )
        for state in states:
            table[state["number"]].leader = table.get(state["leader"])
        return table
