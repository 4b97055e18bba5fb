"""The named entities of a long text, and which of them are one.

Each form of a name has an entity of its own, and those are never fused. They are grouped afresh
from all the evidence so far, so an early mistake does not last.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product

from spacy_coref.decoding.agreement import NARRATED, narrates
from spacy_coref.decoding.entity import Entity
from spacy_coref.text.lexicon import FEMININE, MASCULINE, Lexicon
from spacy_coref.text.names import Name, is_part

MAX_NAMES = 2000
_MAX_NEIGHBOURS = 30
# The share of one name's uses that the model must tie to another name, before they are joined:
# for a part of that name, for a title and a surname that a family shares, for a large entity
# that has no name, and for any other.
_PART_SHARE, _FAMILY_SHARE, _NAMELESS_SHARE, _ALIAS_SHARE = 0.04, 0.2, 0.3, 0.7
# A narrator's name is heard in speech and hardly ever in narration, which makes up for few votes.
_NARRATOR_SHARE, _MAX_NARRATED = 0.1, 0.2
# The votes needed beyond each share, so that one doubtful link is too few.
_MARGINS = {_FAMILY_SHARE: 0.6, _NAMELESS_SHARE: 0.3, _ALIAS_SHARE: 0.3}
# Two names that stand this often in one clause are two people. With other titles, once will do.
_MIN_MEETINGS, _MEETING_SHARE = 2, 0.02
# A name that is used this often is not joined to another such by way of a third.
_ESTABLISHED = 10
# A gender is certain after this many pronouns, if this share of them agree.
_MIN_PRONOUNS, _GENDER_SHARE = 5, 0.75
# An entity of this many mentions, such as a narrator, is not named on the word of one link.
_LARGE = 12


@dataclass
class Form:
    """What has been seen of one form of a name."""

    name: Name
    entity: Entity
    uses: int = 0
    last_use: int = -1  # a mention of the whole text
    # The model's probability for each other name, summed over this one's uses.
    votes: dict[Name, float] = field(default_factory=dict)
    meetings: Counter[Name] = field(default_factory=Counter)

    @property
    def gender(self) -> str:
        pronouns = Counter({gender: self.entity.roles[gender] for gender in (MASCULINE, FEMININE)})
        if self.name.gender or pronouns.total() < _MIN_PRONOUNS:
            return self.name.gender
        [(gender, count)] = pronouns.most_common(1)
        return gender if count >= _GENDER_SHARE * pronouns.total() else ""

    @property
    def is_only_spoken(self) -> bool:
        is_rare = self.entity.roles[NARRATED] <= _MAX_NARRATED * self.entity.size
        return is_rare and self.uses >= _ESTABLISHED


class Cast:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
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
        if entity.name is None and entity.size >= _LARGE:
            self.add(Name((), nameless=entity.number), entity)

    def regroup(self, meetings: Iterable[tuple[Name, Name]]) -> None:
        """Join the likeliest pairs first, unless any two of their groups' names are at odds."""
        for a, b in meetings:
            self.forms[a].meetings[b] += 1
            self.forms[b].meetings[a] += 1
        groups = {name: [name] for name in self.forms}
        for _, a, b in sorted(self._ties(), key=lambda tie: tie[0]):
            if groups[a] is not groups[b]:
                joined = groups[a] + groups[b]
                if not any(self._differ(*pair, joined) for pair in product(groups[a], groups[b])):
                    groups.update(dict.fromkeys(joined, joined))
        for name, group in groups.items():
            members = (self.forms[other].entity for other in group)
            self.forms[name].entity.leader = max(members, key=lambda e: (e.size, -e.number))

    def forget(self) -> None:
        ranked = sorted(self.forms, key=lambda name: -self.forms[name].entity.importance)
        for name in ranked[MAX_NAMES:]:
            self.forms.pop(name).entity.name = None
        for form in self.forms.values():
            if len(form.votes) > _MAX_NEIGHBOURS:
                form.votes = dict(Counter(form.votes).most_common(_MAX_NEIGHBOURS))
            if len(form.meetings) > _MAX_NEIGHBOURS:
                form.meetings = Counter(dict(form.meetings.most_common(_MAX_NEIGHBOURS)))

    def _ties(self) -> Iterator[tuple[tuple[float, float], Name, Name]]:
        """Pairs of names that may be one, each with a key that sorts the surest first."""
        for name, form in self.forms.items():
            for other, votes in form.votes.items():
                if votes >= _PART_SHARE * form.uses and other in self.forms:
                    needed = self._share_needed(name, other)
                    if votes >= needed * form.uses + _MARGINS.get(needed, 0):
                        yield (needed, -votes), name, other

    def _share_needed(self, a: Name, b: Name) -> float:
        if not (is_part(a, b, self.lexicon) or is_part(b, a, self.lexicon)):
            if narrates(self.forms[b].entity):
                return _NARRATOR_SHARE if self.forms[a].is_only_spoken else _ALIAS_SHARE
            return _ALIAS_SHARE if b.words else _NAMELESS_SHARE
        short, long = sorted((a, b), key=lambda name: len(name.words))
        is_family = (
            short.rank != long.rank and short.rank and short.words == long.words[-1:] != long.words
        )
        return _FAMILY_SHARE if is_family or _both_differ(a.style, b.style) else _PART_SHARE

    def _differ(self, first: Name, second: Name, group: list[Name]) -> bool:
        a, b = self.forms[first], self.forms[second]
        if _both_differ(a.gender, b.gender) or _both_differ(first.rank, second.rank):
            return True
        if _both_differ(a.entity.speaker, b.entity.speaker):
            return True
        if first.style != second.style and {first.style, second.style} <= self.lexicon.ages:
            return True
        meetings = max(a.meetings[second], b.meetings[first])
        fewest = _MIN_MEETINGS if (first.rank, first.style) == (second.rank, second.style) else 1
        if meetings >= max(fewest, _MEETING_SHARE * min(a.uses, b.uses)):
            return True
        is_alias = any(x.votes.get(y.name, 0) >= _ALIAS_SHARE * x.uses for x, y in ((a, b), (b, a)))
        are_full = len(first.words) > 1 and len(second.words) > 1
        is_doubtful = meetings or are_full or (min(a.uses, b.uses) >= _ESTABLISHED and not is_alias)
        return bool(is_doubtful) and not self._share_a_whole(first, second, group)

    def _share_a_whole(self, first: Name, second: Name, group: list[Name]) -> bool:
        """Such as "Clara Vane", which makes one of "Clara" and "Miss Vane"."""
        longest = max(len(first.words), len(second.words))
        wholes = [first, second, *(name for name in group if len(name.words) > longest)]
        return any(
            all(is_part(n, whole, self.lexicon) for n in (first, second)) for whole in wholes
        )


def _both_differ(a: str, b: str) -> bool:
    """Whether both are known, and not the same."""
    return bool(a and b and a != b)
