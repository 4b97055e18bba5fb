"""Each form of a name has an entity of its own, and those are never fused.

They are grouped afresh from all the evidence so far, so an early mistake does not last.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from spacy_coref.decoding.cast.characters import Characters
from spacy_coref.decoding.cast.forms import Form
from spacy_coref.decoding.cast.grouping import Grouping
from spacy_coref.decoding.cast.rules import CastRules
from spacy_coref.decoding.entity import Entity
from spacy_coref.decoding.snapshot import EntityTable, State, name_from_state, name_to_state
from spacy_coref.text.lexicon import Lexicon
from spacy_coref.text.names import Name


class Cast:
    def __init__(self, rules: CastRules, characters: Characters | None = None) -> None:
        self.rules, self.characters = rules, characters
        self.forms: dict[Name, Form] = {}

    @property
    def words(self) -> set[str]:
        return {word for name in self.forms for word in name.words}

    def add(self, name: Name, entity: Entity) -> None:
        self.forms[name], entity.name = Form(name, entity), name
        if (bearer := self.bearer(name)) and bearer is not entity:
            entity.leader = bearer.identity

    def last_use(self, name: Name) -> int | None:
        """The latest mention that is sure to be of the name's bearer."""
        return max((form.last_use for form in self._kin(name)), default=None)

    def bearer(self, name: Name) -> Entity | None:
        return next((form.entity for form in self._kin(name)), None)

    def _kin(self, name: Name) -> list[Form]:
        """The known forms that are sure to be its bearer's: itself, and any listed with it."""
        if not name.character:
            return [self.forms[name]] if name in self.forms else []
        return [form for other, form in self.forms.items() if other.character == name.character]

    def use(self, name: Name, mention: int, weights: Mapping[Entity, float]) -> Entity:
        """Count a use of the name, and what the model would take it for if not for itself."""
        form = self.forms[name]
        others = {entity: weight for entity, weight in weights.items() if entity is not form.entity}
        total = 1 + sum(others.values())
        for other, weight in others.items():
            if other.name:
                form.votes[other.name] = form.votes.get(other.name, 0) + weight / total
        form.uses += 1
        form.last_use = max(form.last_use, mention)
        return form.entity

    def notice(self, entity: Entity) -> None:
        """Take in an entity that has grown large without a name."""
        if entity.name is None and entity.size >= self.rules.large_size:
            self.add(Name((), nameless=entity.number), entity)

    def regroup(self, meetings: Iterable[tuple[Name, Name]], lexicon: Lexicon) -> None:
        for a, b in meetings:
            self.forms[a].meetings[b] += 1
            self.forms[b].meetings[a] += 1
        for name, group in Grouping(self.forms, self.rules, lexicon).groups().items():
            members = (self.forms[other].entity for other in group)
            self.forms[name].entity.leader = max(members, key=lambda e: (e.size, -e.number))

    def forget(self, importance: Callable[[Entity], int]) -> None:
        ranked = sorted(self.forms, key=lambda name: -importance(self.forms[name].entity))
        for name in ranked[self.rules.max_names :]:
            if not name.character:
                self.forms.pop(name).entity.name = None
        limit = self.rules.max_neighbours
        for form in self.forms.values():
            if len(form.votes) > limit:
                form.votes = dict(Counter(form.votes).most_common(limit))
            if len(form.meetings) > limit:
                form.meetings = Counter(dict(form.meetings.most_common(limit)))

    def to_state(self, table: EntityTable) -> State:
        return {
            "forms": [
                {
                    "name": name_to_state(form.name),
                    "entity": table.refer(form.entity),
                    "uses": form.uses,
                    "last_use": form.last_use,
                    "votes": [(name_to_state(name), n) for name, n in form.votes.items()],
                    "meetings": [(name_to_state(name), n) for name, n in form.meetings.items()],
                }
                for form in self.forms.values()
            ]
        }

    def restore(self, state: State, table: EntityTable) -> None:
        for own in state["forms"]:
            votes = {name_from_state(name): n for name, n in own["votes"]}
            meetings = Counter({name_from_state(name): n for name, n in own["meetings"]})
            name, entity = name_from_state(own["name"]), table[own["entity"]]
            self.forms[name] = Form(name, entity, own["uses"], own["last_use"], votes, meetings)
