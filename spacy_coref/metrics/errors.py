"""What a response got wrong: missed and invented mentions, split and merged entities."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from spacy_coref.document import Document, Mention
from spacy_coref.metrics.matching import Matched
from spacy_coref.metrics.mention_kinds import KINDS, mention_kind
from spacy_coref.metrics.overlap import entity_numbers

ERROR_TYPES = ("missed", "invented", "split", "merged")
# Each bin's name and its greatest distance in words.
_BINS = {"0-10": 10, "11-30": 30, "31-100": 100, "101-300": 300, "301+": float("inf")}
DISTANCES = ("first", *_BINS)
CONTEXT_WORDS = 6

Entities = Sequence[Sequence[Mention]]


@dataclass(frozen=True)
class Error:
    document: Document
    mention: Mention
    # The mention before it, in the entity that it should be in (missed, split) or was put in.
    antecedent: Mention | None
    # A mention on the other side, also without a partner, that shares its start or its end.
    near_miss: Mention | None = None

    @property
    def kind(self) -> str:
        return _kind(self.document, self.mention)

    @property
    def distance(self) -> str:
        if self.antecedent is None:
            return "first"
        words = self.mention.start - self.antecedent.start
        return next(name for name, greatest in _BINS.items() if words <= greatest)


def error_report(corpus: Sequence[Matched], examples: int, seed: int) -> dict[str, Any]:
    """For each type of error: counts by kind and by distance, and a seeded sample of each kind."""
    errors: dict[str, list[Error]] = {name: [] for name in ERROR_TYPES}
    in_key: Counter[str] = Counter()
    in_response: Counter[str] = Counter()
    for matched in corpus:
        document, key, response = matched.document, matched.key, matched.response
        to_key = matched.partners
        to_response = {ours: theirs for theirs, ours in to_key.items()}
        errors["missed"] += _unmatched(document, key, to_response, response, to_key)
        errors["invented"] += _unmatched(document, response, to_key, key, to_response)
        errors["split"] += _breaks(document, key, to_response, response)
        errors["merged"] += _breaks(document, response, to_key, key)
        in_key.update(_kind(document, m) for entity in key for m in entity)
        in_response.update(_kind(document, m) for entity in response for m in entity)
    return {
        "key_mentions": {kind: in_key[kind] for kind in KINDS},
        "response_mentions": {kind: in_response[kind] for kind in KINDS},
        **{name: _summary(found, examples, Random(seed)) for name, found in errors.items()},
    }


def _unmatched(
    document: Document,
    entities: Entities,
    partners: Mapping[Mention, Mention],
    others: Entities,
    their_partners: Mapping[Mention, Mention],
) -> Iterator[Error]:
    spare = [m for entity in others for m in entity if m not in their_partners]
    by_start, by_end = {m.start: m for m in spare}, {m.end: m for m in spare}
    for entity in entities:
        for antecedent, mention in zip([None, *entity], entity, strict=False):
            if mention not in partners:
                near_miss = by_start.get(mention.start) or by_end.get(mention.end)
                yield Error(document, mention, antecedent, near_miss)


def _breaks(
    document: Document, entities: Entities, partners: Mapping[Mention, Mention], others: Entities
) -> Iterator[Error]:
    """An entity that the other side has in n pieces gives n - 1 errors, where each piece begins."""
    numbers = entity_numbers(others)
    for entity in entities:
        found = [mention for mention in entity if mention in partners]
        pieces = set()
        for antecedent, mention in zip([None, *found], found, strict=False):
            piece = numbers[partners[mention]]
            if antecedent and piece not in pieces:
                yield Error(document, mention, antecedent)
            pieces.add(piece)


def _summary(errors: Sequence[Error], examples: int, random: Random) -> dict[str, Any]:
    by_kind = defaultdict(list)
    for error in errors:
        by_kind[error.kind].append(error)
    distances = Counter(error.distance for error in errors)
    return {
        "count": len(errors),
        "near_misses": sum(error.near_miss is not None for error in errors),
        "by_kind": {kind: len(by_kind[kind]) for kind in KINDS},
        "by_distance": {distance: distances[distance] for distance in DISTANCES},
        "examples": [
            _example(error)
            for kind in KINDS
            for error in random.sample(by_kind[kind], min(examples, len(by_kind[kind])))
        ],
    }


def _example(error: Error) -> dict[str, Any]:
    document = error.document
    return {
        "document": document.name,
        "start": error.mention.start,
        "end": error.mention.end,
        "kind": error.kind,
        "distance": error.distance,
        "text": _in_context(document, error.mention),
        "antecedent": error.antecedent and _in_context(document, error.antecedent),
        "near_miss": error.near_miss and _in_context(document, error.near_miss),
    }


def _in_context(document: Document, mention: Mention) -> str:
    words, start, end = document.words, mention.start, mention.end
    before, after = words[max(0, start - CONTEXT_WORDS) : start], words[end : end + CONTEXT_WORDS]
    return " ".join([*before, f"[{' '.join(words[start:end])}]", *after])


def _kind(document: Document, mention: Mention) -> str:
    if mention.start == mention.end:
        return "pronoun"  # a dropped one
    return mention_kind(document.words[mention.start : mention.end])
