"""Everyone who may speak or hear a run of turns, with the features that the scorer weighs."""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from spacy_coref.decoding.agreement import NARRATED, NARRATING, Role
from spacy_coref.decoding.dialogue.conversation import Conversation, Party, identity
from spacy_coref.decoding.dialogue.cues import Cues
from spacy_coref.decoding.dialogue.outlook import Outlook
from spacy_coref.decoding.dialogue.scene import Features, Scene, SceneTurn
from spacy_coref.decoding.dialogue.turns import Floor, Script, Turn
from spacy_coref.decoding.passage import Passage
from spacy_coref.text.lexicon import FEMININE, LISTENER, MASCULINE, SPEAKER, THEY, WE

_MAX_PARTIES = 16
_N_NARRATED = 6
# Turns on either side in which a tag or an address shows that someone is present.
_N_NEAR = 8
# Words after a turn in which a mention may point back at its "I" or "you".
_N_ECHO_WORDS = 25
_MIN_SHARE = 0.01
_GENDERS = (MASCULINE, FEMININE)

Found = Iterator[tuple[str, Party, float]]
ByParty = dict[Party, Features]


class Casting:
    def __init__(
        self, passage: Passage, script: Script, roles: Sequence[Role], outlook: Outlook, offset: int
    ) -> None:
        self._passage, self._script, self._roles = passage, script, roles
        self._outlook, self._offset = outlook, offset
        self.cues = Cues(script, passage.phrases)
        tags = (turn.tag for turn in script.turns if turn.tag is not None)
        self._likely = sorted({*script.mentions.values(), *tags})
        self._starts = [passage.spans[mention][0] for mention in self._likely]

    def scene(self, turns: Sequence[Turn], floor: Floor, conversation: Conversation) -> Scene:
        """`floor` is that of the first turn. If it follows another, the scene starts with that."""
        mentions = self._between(turns[0].start, turns[-1].end + _N_ECHO_WORDS)
        self._outlook.look(mentions)
        members: dict[Party, list[int]] = defaultdict(list)
        for mention in self._between(0, turns[0].start) + mentions:
            if not self._outlook.is_spoken(mention):
                members[identity(self._outlook.party(mention))].append(mention)
        found = [_by_party(self._found(turn)) for turn in turns]
        _add_neighbours(found, conversation)
        tellers = [exchange.speaker for exchange in conversation.exchanges if exchange.is_story]
        for turn, own in zip(turns, found, strict=True):
            if turn.is_story and tellers and tellers[-1] is not None:
                own[identity(tellers[-1])]["told the last story"] = 1
        last = conversation.exchanges[-1:] if floor not in (Floor.OPEN, Floor.ASIDE) else []
        before = [party and identity(party) for e in last for party in (e.speaker, e.listener)]
        named = [self._named_speaker(turn) for turn in turns]
        natures = {p: self._nature(p, members[p]) for p in {p for own in found for p in own}}
        for party in natures.keys() & named:  # named as a speaker, and so no passing figure
            natures[party].pop("mentioned once", None)
        chosen = _likeliest(found, natures, [p for p in before + named if p is not None])
        genders = {party: self._gender(party, members[party]) for party in chosen}
        # Two strangers, as one may speak to another.
        parties: list[Party | None] = [*chosen, None, None]
        described = []
        if last:
            places = (None if party is None else parties.index(party) for party in before)
            speaker, listener = places
            known = len(chosen) if speaker is None else speaker, listener
            known = known if known[0] != listener else (known[0], None)
            described.append(SceneTurn((0, 0), (), [{}] * len(parties), known))
        asks = [e.asks for e in conversation.exchanges[-3:] if last] + [t.asks for t in turns]
        for number, (turn, own) in enumerate(zip(turns, found, strict=True)):
            features = [
                own.get(p, {}) | natures.get(p, {}) | self._clashes(turn, genders[p])
                for p in chosen
            ]
            stranger = {"stranger": 1.0} | ({} if turn.tag is None else {"stranger tagged": 1.0})
            here = len(asks) - len(turns) + number
            is_talk = any(asks[max(here - 3, 0) : here + 4])
            settings = _settings(turn, turn.floor if number else floor, is_talk=is_talk)
            speaker = None if named[number] is None else parties.index(named[number])
            if turn.has_newcomer and turn.tag is None:
                speaker = len(chosen)
            start, end = (self._offset + token for token in self._script.tokens(turn))
            all_features = [*features, stranger, stranger]
            described.append(
                SceneTurn((start, end), settings, all_features, (speaker, None), bool(turn.outer))
            )
        spans = [[self._tokens(mention) for mention in members[party]] for party in chosen]
        return Scene(parties, [*spans, [], []], described)

    def is_name(self, mention: int) -> bool:
        """Or the narrator's "I". Any other tag can be moved to the party that the turns need."""
        last = self._passage.doc[self._passage.spans[mention][1] - 1]
        is_title = last.lower_ in self._passage.lexicon.title_of
        is_proper = last.text[0].isupper() and not last.is_stop and not is_title
        return (
            is_proper or self._roles[mention].person == SPEAKER or self._outlook.is_named(mention)
        )

    def has_antecedent(self, mentions: Sequence[int]) -> bool:
        """Whether the model would link any of them to something."""
        return any(sum(self._outlook.shares(mention).values()) > 0.5 for mention in mentions)

    def _named_speaker(self, turn: Turn) -> Party | None:
        is_named = turn.tag is not None and self.is_name(turn.tag)
        return (
            identity(self._outlook.party(turn.tag)) if is_named and turn.tag is not None else None
        )

    def _tokens(self, mention: int) -> tuple[int, int]:
        start, end = self._passage.spans[mention]
        return self._offset + start, self._offset + end

    def _between(self, start: int, end: int) -> list[int]:
        """The likely mentions that start among these words."""
        words = self._script.words
        tokens = (words[i].i if i < len(words) else len(self._passage.doc) for i in (start, end))
        return self._likely[slice(*(bisect_left(self._starts, token) for token in tokens))]

    def _found(self, turn: Turn) -> Found:
        outlook = self._outlook
        for cue, mention in self.cues.of(turn):
            if mention != turn.tag or cue == "tag":
                yield cue, outlook.party(mention), 1
        if turn.tag is not None and not self.is_name(turn.tag):
            kind = "pronoun" if self._roles[turn.tag].person else "description"
            for party, share in outlook.shares(turn.tag).items():
                yield f"linked from a {kind} in the tag", party, _strength(share)
                yield f"share of a {kind} in the tag", party, share * (share >= _MIN_SHARE)
            if outlook.party(turn.tag) == turn.tag:
                yield f"new {kind} in the tag", turn.tag, 1
        for word, pronouns in (("I", turn.speaker), ("you", turn.listener)):
            for pronoun in pronouns:
                for party, share in outlook.shares(pronoun).items():
                    yield f"linked from {word}", party, _strength(share) / len(pronouns)
            for mention in self._between(turn.start, turn.end + _N_ECHO_WORDS) if pronouns else ():
                role = self._roles[mention]
                if not (role.is_quoted and role.person in (SPEAKER, LISTENER)):
                    share = outlook.share_of(mention, pronouns)
                    yield f"linked to {word}", outlook.party(mention), _strength(share)
        seen: set[Party] = set()
        for mention in reversed(self._between(0, turn.start)):
            party = identity(outlook.party(mention))
            if not self._roles[mention].is_quoted and party not in seen:
                yield "narrated lately", party, 1 / (1 + len(seen))
                seen.add(party)
                if len(seen) == _N_NARRATED:
                    break

    def _clashes(self, turn: Turn, gender: str) -> Features:
        """With a "he" in the tag, or a "madam" in the speech."""
        cues = self.cues.of(turn) if gender else ()
        return {
            f"{'same' if own == gender else 'other'} gender as {cue.split()[0]}": 1.0
            for cue, mention in cues
            if cue in ("tag", "called", "called a noun") and (own := self._gender_of(mention))
        }

    def _gender_of(self, mention: int) -> str:
        if self._roles[mention].person in _GENDERS:
            return self._roles[mention].person
        doc, (start, end) = self._passage.doc, self._passage.spans[mention]
        # As in "Mrs. Vane" and "my uncle". In a longer phrase, the last word may be someone else.
        words = (doc[start], doc[end - 1 if end - start <= 3 else start])
        titles = (self._passage.lexicon.title_of.get(word.lower_.rstrip(".")) for word in words)
        return next((title.gender for title in titles if title), "")

    def _gender(self, party: Party, mentions: list[int]) -> str:
        counts = Counter(map(self._gender_of, mentions))
        if not isinstance(party, int):
            counts += party.roles
        more, fewer = sorted(_GENDERS, key=lambda gender: -counts[gender])
        return more if counts[more] > 2 * counts[fewer] else ""

    def _nature(self, party: Party, mentions: list[int]) -> Features:
        roles, size = Counter(self._roles[m].person for m in mentions), len(mentions)
        roles.update(self._roles[m].voice for m in mentions)
        if not isinstance(party, int):
            roles, size = roles | party.roles, max(size, party.size)
        n_single = roles[MASCULINE] + roles[FEMININE] + roles[SPEAKER]
        facts = {
            "person": n_single > 0,
            "may be a thing": bool(mentions) and not n_single,
            "plural": roles[THEY] + roles[WE] > n_single,
            "narrator": roles[NARRATING] > roles[NARRATED],
            "never narrated": not roles[NARRATED] and not roles[NARRATING],
            "mentioned once": size == 1,
            "size": min(math.log(max(size, 1)), 4) / 4,
        }
        return {fact: float(value) for fact, value in facts.items() if value}


def _strength(share: float) -> float:
    """From 0 to 1, on a scale of logarithms."""
    return math.log(max(share / _MIN_SHARE, 1)) / -math.log(_MIN_SHARE)


def _by_party(found: Found) -> ByParty:
    features: ByParty = defaultdict(dict)
    for cue, party, value in found:
        if value:
            own = features[identity(party)]
            own[cue] = min(own.get(cue, 0) + value, 1)
    return features


def _add_neighbours(found: list[ByParty], conversation: Conversation) -> None:
    """Whoever speaks or is addressed in a turn nearby is probably present."""
    for cue in ("tag", "called"):
        holders = [[party for party in own if cue in own[party]] for own in found]
        for number, own in enumerate(found):
            near = holders[max(number - _N_NEAR, 0) : number] + holders[number + 1 :][:_N_NEAR]
            for party in (party for parties in near for party in parties):
                own[party][f"{cue} nearby"] = 1
    for age, exchange in enumerate(reversed(conversation.exchanges)):
        for number, own in enumerate(found if exchange.speaker is not None else ()):
            assert exchange.speaker is not None
            own[identity(exchange.speaker)].setdefault("has spoken", 0.9 ** (age + number))


def _likeliest(found: list[ByParty], natures: ByParty, needed: list[Party]) -> list[Party]:
    """The cost of a scene grows with the square of its parties."""
    merits: dict[Party, float] = defaultdict(float)
    for party, features in (item for own in found for item in own.items()):
        merit = sum(features.values()) / (10 if "may be a thing" in natures[party] else 1)
        merits[party] = max(merits[party], merit + 5 * ("tag" in features))
    best = sorted(merits, key=lambda party: -merits[party])[:_MAX_PARTIES]
    return list(dict.fromkeys(needed + best))


def _settings(turn: Turn, floor: Floor, *, is_talk: bool) -> list[str]:
    # In the news, one speaker's statements may each have a paragraph.
    floor = Floor.UNKNOWN if floor is Floor.PASSED and not is_talk else floor
    return ["any", floor, *([] if turn.tag is None else ["tagged"])]
