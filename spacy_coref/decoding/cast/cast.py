"""Each form of a name has an entity of its own, and those are never fused.

They are grouped afresh from all the evidence so far, so an early mistake does not last.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from spacy_coref.decoding.cast.forms import Form
from spacy_coref.decoding.cast.grouping import Grouping
from spacy_coref.decoding.cast.rules import CastRules
from spacy_coref.decoding.entity import Entity
from spacy_coref.text.lexicon import Lexicon
from spacy_coref.text.names import Name


class Cast:
    def __init__(self, rules: CastRules) -> None:
        self.rules = rules
        self.forms: dict[Name, Form] = {}

    @property
    def words(self) -> set[str]:
        return {word for name in self.forms for word in name.words}

    def add(self, name: Name, entity: Entity) -> None:
        self.forms[name], entity.name = Form(name, entity), name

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
            self.forms.pop(name).entity.name = None
        limit = self.rules.max_neighbours
        for form in self.forms.values():
            if len(form.votes) > limit:
                form.votes = dict(Counter(form.votes).most_common(limit))
            if len(form.meetings) > limit:
                form.meetings = Counter(dict(form.meetings.most_common(limit)))
