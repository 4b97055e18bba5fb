"""Who has spoken lately, and to whom. It lasts from one passage to the next."""

from collections.abc import Callable
from dataclasses import dataclass, field

from spacy_coref.decoding.entity import Entity
from spacy_coref.decoding.snapshot import EntityTable, State

# Someone who may speak or listen: an entity, or a mention that is about to start one.
Party = Entity | int

_N_REMEMBERED = 24


@dataclass
class Exchange:
    speaker: Party | None
    listener: Party | None
    end: int  # a token of the whole text
    is_closed: bool = True
    asks: bool = False  # or says "you": until someone does, speeches may be separate statements
    is_story: bool = False


@dataclass
class Conversation:
    exchanges: list[Exchange] = field(default_factory=list)

    def add(self, exchange: Exchange) -> None:
        self.exchanges = [*self.exchanges[1 - _N_REMEMBERED :], exchange]

    def settle(self, entity_of: Callable[[int], Entity | None]) -> None:
        """Put entities in the place of the mentions that have got one."""

        def settled(party: Party | None) -> Party | None:
            return entity_of(party) or party if isinstance(party, int) else party

        for exchange in self.exchanges:
            exchange.speaker = settled(exchange.speaker)
            exchange.listener = settled(exchange.listener)

    def to_state(self, table: EntityTable) -> State:
        """Between passages, every party is an entity."""
        states = [dict(vars(exchange)) for exchange in self.exchanges]
        for state in states:
            state |= {role: table.refer(state[role]) for role in ("speaker", "listener")}
        return {"exchanges": states}

    def restore(self, state: State, table: EntityTable) -> None:
        for own in state["exchanges"]:
            parties = {role: table.get(own[role]) for role in ("speaker", "listener")}
            self.add(Exchange(**own | parties))


def identity(party: Party) -> Party:
    return party if isinstance(party, int) else party.identity
