"""What to call the entity of a mention."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from spacy.tokens import Doc, Span, Token

from spacy_coref.annotations.index import ClusterIndex
from spacy_coref.annotations.main_mention import rank_mentions
from spacy_coref.lang import Language, get_language
from spacy_coref.lang.grammar import Slot, Wording
from spacy_coref.rewriting.voices import find_voices
from spacy_coref.text.phrases import Kind
from spacy_coref.text.spelling import Spelling, read_spelling

# A longer phrase would bury the sentence that it is put in.
MAX_WORDS = 12
_MAX_CANDIDATES = 6
# "Omar's sister's van" goes through three entities.
_MAX_DEPTH = 3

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


class Namer:
    """Names entities by their best mention that fits the place."""

    def __init__(self, doc: Doc, index: ClusterIndex, min_probability: float) -> None:
        self._doc = doc
        self._language = get_language(doc.lang_)
        self._index = index
        self._min_probability = min_probability

    @property
    def spelling(self) -> Spelling:
        return self._once("spelling", lambda: read_spelling(self._doc))

    def _once(self, key: object, work: Callable[[], _T]) -> _T:
        """What is worked out for one chunk of a Doc serves all the others."""
        if key not in self._index.memo:
            self._index.memo[key] = work()
        return self._index.memo[key]

    def name(self, request: Request) -> Wording | None:
        if request.cluster in request.within or len(request.within) >= _MAX_DEPTH:
            return None
        candidates = self._candidates(request.cluster, request.position)
        has_name = bool(candidates) and candidates[0][0] is Kind.NAME
        if not has_name and (name := self._from_parts(request)):
            return name
        for kind, start, end in candidates:
            if request.names_only and kind is not Kind.NAME:
                break
            if name := self._from_mention(self._doc[start:end], request):
                return name
        return None

    def _candidates(self, cluster: int, position: int) -> list[tuple[Kind, int, int]]:
        """The best mentions among those that strong enough links join to this one."""

        def for_each_mention() -> list[list[tuple[Kind, int, int]]]:
            roots = self._roots(cluster)
            groups: dict[int, list[Span]] = {}
            for root, (start, end) in zip(roots, self._index.clusters[cluster].spans, strict=True):
                groups.setdefault(root, []).append(self._doc[start:end])
            best = {root: _best_mentions(group, self._language) for root, group in groups.items()}
            return [best[root] for root in roots]

        key = ("candidates", cluster, self._min_probability)
        return self._once(key, for_each_mention)[position]

    def _root(self, request: Request) -> int:
        key = ("roots", request.cluster, self._min_probability)
        return self._once(key, lambda: self._roots(request.cluster))[request.position]

    def _roots(self, cluster: int) -> list[int]:
        """For each mention, the first that it is still joined to when weak links are cut."""
        stored = self._index.clusters[cluster]
        roots = [0] * len(stored.spans)
        for position, link in enumerate(stored.links):
            if link:
                weak = link.probability < self._min_probability
                roots[position] = position if weak else roots[link.antecedent]
        return roots

    def _from_parts(self, request: Request) -> Wording | None:
        group = self._index.clusters[request.cluster]
        is_doubtful = group.parts_probability < self._min_probability
        if len(group.parts) < 2 or is_doubtful or self._root(request):
            return None
        slot, within = Slot(request.slot.place), (*request.within, request.cluster)
        names = []
        for part in sorted(group.parts, key=lambda part: self._index.clusters[part].spans[0]):
            name = self.name(Request(part, 0, slot, request.names_only, within))
            if name is None:
                return None
            names.append(name)
        are_distinct = len({name.text for name in names}) == len(names)
        return self._language.grammar.join(names, request.slot) if are_distinct else None

    def _from_mention(self, mention: Span, request: Request) -> Wording | None:
        core = self._language.phrases.core(mention)
        if core[0].i <= request.slot.place.i <= core[-1].i:
            return None
        return self._language.grammar.word(
            mention, request.slot, self.spelling, lambda word: self._inner_word(word, request)
        )

    def _inner_word(self, word: Token, request: Request) -> str | None:
        """A word of a name. A pronoun is itself named, and None says that it had to be."""
        grammar, place = self._language.grammar, request.slot.place
        pronoun = grammar.find_pronoun(self._doc[word.i : word.i + 1])
        # One speaker's "my aunt" is not another's.
        foreign = grammar.depends_on_speaker(word) and self._voice(word) != self._voice(place)
        if not (pronoun or foreign):
            return word.text
        within = (*request.within, request.cluster)
        for end, cluster, position in self._index.starting_at.get(word.i, ()):
            if end != word.i + 1:
                continue
            slot = Slot(place, pronoun.subject_form if pronoun else "", grammar.is_possessive(word))
            if name := self.name(Request(cluster, position, slot, within=within)):
                return name.possessive(self.spelling.apostrophe) if slot.possessive else name.text
            # "his sister" and "her brother" each explain the other.
            if cluster in within or self._candidates(cluster, position):
                return None
        return None if foreign else word.text

    def _voice(self, token: Token) -> tuple[str, int]:
        return self._once("voices", lambda: find_voices(self._doc))[token.i]


def _best_mentions(mentions: list[Span], language: Language) -> list[tuple[Kind, int, int]]:
    best: dict[str, tuple[Kind, int, int]] = {}
    ranked = [mention for mention in rank_mentions(mentions) if len(mention)]
    for mention in language.grammar.with_fuller_forms(ranked):
        core = language.phrases.core(mention)
        kind = language.phrases.kind(core)
        if kind < Kind.DESCRIPTION or len(best) == _MAX_CANDIDATES:
            break
        # Where words are not spaced, a token is often one character of a word.
        limit = MAX_WORDS * (1 if any(word.whitespace_ for word in core[:-1]) else 2)
        if len(core) <= limit and language.grammar.can_name(core):
            best.setdefault(mention.text, (kind, mention.start, mention.end))
    return list(best.values())
