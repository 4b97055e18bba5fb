"""Which forms of names are one entity's."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product

from spacy_coref.decoding.agreement import NARRATED
from spacy_coref.decoding.cast.forms import Form
from spacy_coref.decoding.cast.rules import CastRules, Tie
from spacy_coref.text.lexicon import FEMININE, LISTENER, MASCULINE, SPEAKER, Lexicon
from spacy_coref.text.names import Name, is_part


@dataclass(frozen=True)
class Grouping:
    forms: Mapping[Name, Form]
    rules: CastRules
    lexicon: Lexicon

    def groups(self) -> dict[Name, list[Name]]:
        """Join the likeliest pairs first, unless any two of their groups' names are at odds."""
        listed: dict[str, list[Name]] = {}
        groups = {n: listed.setdefault(n.character, []) if n.character else [] for n in self.forms}
        for name, group in groups.items():
            group.append(name)
        for _, a, b in sorted(self._ties(), key=lambda tie: tie[0]):
            if groups[a] is not groups[b] and not self._is_forbidden(groups[a], groups[b]):
                joined = groups[a] + groups[b]
                if not any(self._differ(*pair, joined) for pair in product(groups[a], groups[b])):
                    groups.update(dict.fromkeys(joined, joined))
        return groups

    def _is_forbidden(self, a: list[Name], b: list[Name]) -> bool:
        """A listed character takes no other name, unless its words are those of a listed one."""
        listed = [name for name in a + b if name.character]
        if len({name.character for name in listed}) != 1:
            return bool(listed)
        others = (name for name in a + b if name.words and not name.character)
        return not all(any(self._overlap(name, own) for own in listed) for name in others)

    def _overlap(self, a: Name, b: Name) -> bool:
        return self._is_part(a, b) or self._is_part(b, a)

    def _is_part(self, part: Name, whole: Name) -> bool:
        """A title is part of any name that has it: "the Colonel" of "Colonel Vane"."""
        title = self.lexicon.title_of.get(part.words[0]) if len(part.words) == 1 else None
        has_title = title and (title.rank or part.words[0]) in (whole.rank, whole.style)
        return bool(has_title) or is_part(part, whole, self.lexicon)

    def _ties(self) -> Iterator[tuple[tuple[float, float], Name, Name]]:
        """Pairs of names that may be one, each with a key that sorts the surest first."""
        for name, form in self.forms.items():
            for other, votes in form.votes.items():
                if votes >= self.rules.part.share * form.uses and other in self.forms:
                    share, margin = self._tie_needed(name, other)
                    if votes >= share * form.uses + margin:
                        yield (share, -votes), name, other
        # Uses that lie far apart get no links, but "Griffin" is the book's only "Mr. Griffin".
        by_words = defaultdict(list)
        for name in self.forms:
            by_words[name.words].append(name)
        for first, second in (pair for pair in by_words.values() if len(pair) == 2):
            bare, titled = sorted((first, second), key=lambda name: bool(name.rank))
            is_plain = bare == Name(bare.words) and titled.rank and titled.gender != FEMININE
            # Without a pronoun of a person, the "Lincoln" beside "Dr. Lincoln" may be a town.
            roles = self.forms[bare].entity.roles
            if is_plain and any(roles[one] for one in (MASCULINE, FEMININE, SPEAKER, LISTENER)):
                yield (1.0, 0.0), bare, titled

    def _tie_needed(self, a: Name, b: Name) -> Tie:
        rules = self.rules
        if not self._overlap(a, b):
            if self.forms[b].entity.narrates:
                return rules.narrator if self._is_only_spoken(self.forms[a]) else rules.alias
            return rules.alias if b.words else rules.nameless
        short, long = sorted((a, b), key=lambda name: len(name.words))
        is_family = (
            short.rank != long.rank and short.rank and short.words == long.words[-1:] != long.words
        )
        return rules.family if is_family or _both_differ(a.style, b.style) else rules.part

    def _differ(self, first: Name, second: Name, group: list[Name]) -> bool:
        a, b, rules = self.forms[first], self.forms[second], self.rules
        if _both_differ(self._gender(a), self._gender(b)) or _both_differ(first.rank, second.rank):
            return True
        # "Mrs. Hall" and "Mrs. Bunting": nobody is called by two surnames in turn.
        are_usual = first.rank and second.rank and min(a.uses, b.uses) >= rules.established_uses
        if are_usual and not self._share_a_whole(first, second, group):
            return True
        if _both_differ(a.entity.speaker, b.entity.speaker):
            return True
        if first.style != second.style and {first.style, second.style} <= self.lexicon.ages:
            return True
        meetings, uses = max(a.meetings[second], b.meetings[first]), min(a.uses, b.uses)
        # With other titles, one meeting will do.
        are_alike = (first.rank, first.style) == (second.rank, second.style)
        if meetings >= max(rules.min_meetings if are_alike else 1, rules.meeting_share * uses):
            return True
        is_alias = any(
            x.votes.get(y.name, 0) >= rules.alias.share * x.uses for x, y in ((a, b), (b, a))
        )
        are_full = len(first.words) > 1 and len(second.words) > 1
        is_doubtful = meetings or are_full or (uses >= rules.established_uses and not is_alias)
        return bool(is_doubtful) and not self._share_a_whole(first, second, group)

    def _share_a_whole(self, first: Name, second: Name, group: list[Name]) -> bool:
        """Such as "Clara Vane", which makes one of "Clara" and "Miss Vane"."""
        longest = max(len(first.words), len(second.words))
        wholes = [first, second, *(name for name in group if len(name.words) > longest)]
        return any(all(self._is_part(n, whole) for n in (first, second)) for whole in wholes)

    def _gender(self, form: Form) -> str:
        pronouns = Counter({gender: form.entity.roles[gender] for gender in (MASCULINE, FEMININE)})
        if form.name.gender or pronouns.total() < self.rules.min_pronouns:
            return form.name.gender
        [(gender, count)] = pronouns.most_common(1)
        return gender if count >= self.rules.gender_share * pronouns.total() else ""

    def _is_only_spoken(self, form: Form) -> bool:
        is_rare = form.entity.roles[NARRATED] <= self.rules.max_narrated * form.entity.size
        return is_rare and form.uses >= self.rules.established_uses


def _both_differ(a: str, b: str) -> bool:
    """Whether both are known, and not the same."""
    return bool(a and b and a != b)
