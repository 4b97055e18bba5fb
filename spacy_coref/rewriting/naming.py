"""What to call the entity of a mention, and how sure that is."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from spacy.tokens import Doc, Span, Token

from spacy_coref.annotations.index import ClusterIndex
from spacy_coref.lang import get_language
from spacy_coref.lang.grammar import Pronoun, Slot, Wording
from spacy_coref.rewriting.forms import Form, find_forms
from spacy_coref.rewriting.options import Options
from spacy_coref.rewriting.probability import LISTENER_PROBABILITY, Way, calibrate, strongest_ways
from spacy_coref.rewriting.terms import find_definitions, term_at
from spacy_coref.rewriting.voices import Voice, find_voices
from spacy_coref.text.edges import unglue
from spacy_coref.text.phrases import Kind
from spacy_coref.text.spelling import Spelling, read_spelling

# "Omar's sister's van" goes through three entities.
_MAX_DEPTH = 3
# How much probability it is worth to use a name, and to use the best form of its kind.
_WORTH = {Kind.NAME: 0.12, Kind.DESCRIPTION: 0.0}
_WORTH_OF_BEST = {Kind.NAME: 0.15, Kind.DESCRIPTION: 0.05}

_T = TypeVar("_T")


@dataclass(frozen=True)
class Request:
    """A mention that is to be named."""

    cluster: int
    position: int  # in its cluster
    slot: Slot
    names_only: bool = False
    # The clusters whose names are waiting for this one.
    within: tuple[int, ...] = ()


@dataclass(frozen=True)
class Naming:
    wording: Wording
    probability: float
    sources: tuple[tuple[int, int], ...]  # the characters of the mentions that gave the name


class _Candidate(NamedTuple):
    form: Form
    worth: float
    ways: list[Way]  # from each mention of the cluster


class Namer:
    """Names entities by their best form that fits the place."""

    def __init__(self, doc: Doc, index: ClusterIndex, options: Options) -> None:
        self._options = options
        self._doc = doc
        self._language = get_language(doc.lang_)
        self._index = index

    @property
    def spelling(self) -> Spelling:
        return self.once("spelling", lambda: read_spelling(self._doc, self._language.lexicon))

    def voice(self, token: Token) -> Voice:
        return self.once("voices", lambda: find_voices(self._doc))[token.i]

    def once(self, key: object, work: Callable[[], _T]) -> _T:
        """What is worked out for one chunk of a Doc serves all the others."""
        if key not in self._index.memo:
            self._index.memo[key] = work()
        return self._index.memo[key]

    def name(self, request: Request) -> Naming | None:
        if request.cluster in request.within or len(request.within) >= _MAX_DEPTH:
            return None
        candidates = self._candidates(request)
        names = [candidate for candidate in candidates if candidate.form.kind is Kind.NAME]
        if not names and (naming := self._from_parts(request)):
            return naming

        def merit(candidate: _Candidate) -> float:
            return _probability(candidate.ways, request) + candidate.worth

        ranked = sorted(names if request.names_only else candidates, key=merit, reverse=True)
        return next(filter(None, (self._from_form(one, request) for one in ranked)), None)

    def participant(self, pronoun: Pronoun) -> Naming | None:
        """Whom an "I" or a "you" stands for. In a quotation, it may be anyone."""
        voice, is_speaker = self.voice(pronoun.token), pronoun.subject_form == "i"
        name = " ".join((voice.speaker if is_speaker else voice.listener).replace("_", " ").split())
        # "Q" and "A" are no names.
        if voice.quotation or len(name) < 2:
            return None
        name = name.title() if name.isupper() and len(name) > 3 else name
        return Naming(Wording(name, ending="'s"), 1.0 if is_speaker else LISTENER_PROBABILITY, ())

    def term_at(self, token: Token) -> Span | None:
        return term_at(token, self._definitions, self._language.lexicon)

    def defined(self, core: list[Token], slot: Slot) -> Naming | None:
        """The name that the text has defined a term as."""
        words = core[core[0].lower_ in self._language.lexicon.definite_articles :]
        if not (bounds := self._definitions.get(" ".join(word.text for word in words))):
            return None
        name = self._doc[slice(*bounds)]
        wording = self._language.grammar.word(name, slot, self.spelling, lambda word: word.text)
        return Naming(wording, 1.0, ((name.start_char, name.end_char),)) if wording else None

    @property
    def _definitions(self) -> dict[str, tuple[int, int]]:
        return self.once("definitions", lambda: find_definitions(self._doc, self._language.lexicon))

    def _candidates(self, request: Request) -> list[_Candidate]:
        stored, is_person = self._index.clusters[request.cluster], request.slot.is_person

        def find() -> list[_Candidate]:
            mentions = [self._doc[start:end] for start, end in stored.spans]
            bonus = dict(_WORTH_OF_BEST)
            return [
                _Candidate(
                    form,
                    _WORTH[form.kind] + bonus.pop(form.kind, 0.0),
                    strongest_ways(stored, form.uses),
                )
                for form in find_forms(mentions, self._language, self.spelling, is_person=is_person)
            ]

        return self.once(("candidates", request.cluster, is_person), find)

    def _from_parts(self, request: Request) -> Naming | None:
        group = self._index.clusters[request.cluster]
        if len(group.parts) < 2:
            return None
        slot, within = Slot(request.slot.place), (*request.within, request.cluster)
        parts = []
        for part in sorted(group.parts, key=lambda part: self._index.clusters[part].spans[0]):
            naming = self.name(Request(part, 0, slot, request.names_only, within))
            if naming is None:
                return None
            parts.append(naming)
        names = [part.wording for part in parts]
        wording = self._language.grammar.join(names, request.slot)
        if wording is None or len({name.text for name in names}) < len(names):
            return None
        ways = self.once(("group", request.cluster), lambda: strongest_ways(group, [0]))
        weakest = min(ways[request.position].weakest_link, group.parts_probability)
        probability = calibrate(weakest)
        probability *= math.prod(part.probability for part in parts)
        return Naming(wording, probability, tuple(s for part in parts for s in part.sources))

    def _from_form(self, candidate: _Candidate, request: Request) -> Naming | None:
        mention, slot = self._mention(request.cluster, candidate.form.model), request.slot
        core = self._language.phrases.core(mention)
        if core[0].i <= slot.place.i <= core[-1].i:
            return None
        probabilities = [_probability(candidate.ways, request)]
        if self._options.descriptions and (defined := self.defined(core, slot)):
            return replace(defined, probability=probabilities[0])

        def inner(word: Token) -> str | None:
            text, probability = self._inner_word(word, request)
            probabilities.append(probability)
            return text

        wording = self._language.grammar.word(mention, slot, self.spelling, inner)
        use = self._mention(request.cluster, candidate.ways[request.position].use)
        sources = ((use.start_char, use.end_char),)
        return Naming(wording, math.prod(probabilities), sources) if wording else None

    def _mention(self, cluster: int, position: int) -> Span:
        return self._doc[slice(*self._index.clusters[cluster].spans[position])]

    def _inner_word(self, word: Token, request: Request) -> tuple[str | None, float]:
        """A word of a name. A pronoun is itself named, and None says that it had to be."""
        grammar, place = self._language.grammar, request.slot.place
        pronoun = grammar.find_pronoun(self._doc[word.i : word.i + 1])
        participant = self._options.speakers and grammar.find_participant(word)
        if participant and grammar.is_possessive(word) and (one := self.participant(participant)):
            return one.wording.possessive(self.spelling.apostrophe), one.probability
        # One speaker's "my aunt" is not another's.
        foreign = grammar.depends_on_speaker(word) and not self.voice(word).is_same(
            self.voice(place)
        )
        if not (pronoun or foreign):
            return unglue(word.text), 1.0
        within = (*request.within, request.cluster)
        for end, cluster, position in self._index.starting_at.get(word.i, ()):
            if end != word.i + 1:
                continue
            slot = Slot(place, pronoun.subject_form if pronoun else "", grammar.is_possessive(word))
            inner = replace(request, cluster=cluster, position=position, slot=slot, within=within)
            if naming := self.name(replace(inner, names_only=False)):
                name, apostrophe = naming.wording, self.spelling.apostrophe
                text = name.possessive(apostrophe) if slot.possessive else name.text
                return text, naming.probability
            # "his sister" and "her brother" each explain the other.
            if cluster in within or self._candidates(inner):
                return None, 1.0
        return (None if foreign else word.text), 1.0


def _probability(ways: list[Way], request: Request) -> float:
    return calibrate(ways[request.position].weakest_link)
