"""From each mention's entity to clusters, in which each mention has a link to an earlier one."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace

import numpy as np
from numpy.typing import NDArray

from spacy_coref.annotations.clusters import Identity, Link, StoredCluster
from spacy_coref.decoding.entity import Entity
from spacy_coref.document import ENTITY_TYPES

NO_ANTECEDENT = -1
# A cluster whose likeliest type has less is left without one. An untrained scorer gives 0.1.
_MIN_TYPE_PROBABILITY = 0.25


def untyped(n_mentions: int) -> NDArray[np.float32]:
    return np.zeros((n_mentions, len(ENTITY_TYPES)), np.float32)


@dataclass(frozen=True)
class Voice:
    """Who speaks a quotation."""

    entity: Entity
    probability: float


@dataclass(frozen=True)
class Choices:
    """What was decided for each mention, in text order. Every array has a row for each."""

    spans: NDArray[np.int64]
    entities: NDArray[np.int64]
    antecedents: NDArray[np.int64]  # the row of an earlier mention, or NO_ANTECEDENT
    log_odds: NDArray[np.float64]  # that the mention belongs to its entity, or has its parts
    stands_alone: NDArray[np.bool_]  # whether it is a mention even if nothing links to it
    types: NDArray[np.float32]  # the probability of each of ENTITY_TYPES
    # For the first mention of a group: a mention of each of its parts.
    parts: Mapping[int, Sequence[int]] = field(default_factory=dict)
    voices: Mapping[int, Voice] = field(default_factory=dict)  # by a quotation's first token
    # For each mention that is a name in the user's cast file: whose it is.
    characters: Mapping[int, str] = field(default_factory=dict)

    @classmethod
    def empty(cls) -> "Choices":
        numbers = np.zeros(0, np.int64)
        return cls(
            numbers.reshape(0, 2), numbers, numbers, np.zeros(0), np.zeros(0, bool), untyped(0)
        )

    @classmethod
    def join(cls, pieces: list["Choices"]) -> "Choices":
        tables = ("parts", "voices", "characters")
        names = [f.name for f in fields(cls) if f.name not in tables]
        arrays = {name: np.concatenate([getattr(p, name) for p in pieces]) for name in names}
        merged = {n: {k: own for p in pieces for k, own in getattr(p, n).items()} for n in tables}
        return cls(**arrays, **merged)  # type: ignore[arg-type]

    def probabilities(self, calibration: tuple[float, float]) -> NDArray[np.float64]:
        # The logistic function. SciPy's would add a fifth of a second to every start.
        return (0.5 + 0.5 * np.tanh((calibration[0] * self.log_odds + calibration[1]) / 2)).round(4)

    def links(self) -> list[int]:
        """The antecedents, made to join each entity's mentions into one tree."""
        entities, links = self.entities.tolist(), []
        latest: dict[int, int] = {}
        for mention, antecedent in enumerate(self.antecedents.tolist()):
            entity = entities[mention]
            # A speech's tag is decided first, so a name inside the speech can point forward.
            agrees = 0 <= antecedent < mention and entities[antecedent] == entity
            links.append(antecedent if agrees else latest.get(entity, NO_ANTECEDENT))
            latest[entity] = mention
        return links


def make_clusters(
    choices: Choices, *, calibration: tuple[float, float], threshold: float
) -> dict[int, StoredCluster]:
    """The connected components of the links that reach the threshold, by their first mention.

    Parts too are given by their first mentions.
    """
    probabilities, spans = choices.probabilities(calibration).tolist(), choices.spans.tolist()
    members: dict[int, list[tuple[int, int]]] = defaultdict(list)
    links: dict[int, list[Link | None]] = defaultdict(list)
    places: list[tuple[int, int]] = []  # each mention's cluster, and its position there
    for mention, antecedent in enumerate(choices.links()):
        root, link = mention, None
        if antecedent != NO_ANTECEDENT and probabilities[mention] >= threshold:
            root, position = places[antecedent]
            link = Link(position, probabilities[mention])
        places.append((root, len(members[root])))
        members[root].append(tuple(spans[mention]))
        links[root].append(link)
    types = _likeliest_types(choices.types, [root for root, _ in places])
    clusters = {r: StoredCluster(members[r], links[r], type=types[r]) for r in members}
    for root, name in {places[m][0]: name for m, name in choices.characters.items()}.items():
        clusters[root] = replace(clusters[root], identity=Identity(None, name))
    for mention, parts in choices.parts.items():
        # In a stream, a part may have no mention in this Doc, and half a group would mislead.
        if mention in clusters and min(parts) >= 0 and probabilities[mention] >= threshold:
            roots = sorted({places[part][0] for part in parts})
            if len(roots) > 1:
                clusters[mention] = replace(
                    clusters[mention], parts=roots, parts_probability=probabilities[mention]
                )
    return clusters


def _likeliest_types(probabilities: NDArray[np.float32], roots: list[int]) -> list[str | None]:
    """By the mean over each cluster's mentions, at the place of its first."""
    totals = np.zeros_like(probabilities)
    np.add.at(totals, roots, probabilities)
    is_known = totals.max(1) > _MIN_TYPE_PROBABILITY * totals.sum(1)
    best = zip(totals.argmax(1).tolist(), is_known.tolist(), strict=True)
    return [ENTITY_TYPES[place] if known else None for place, known in best]


def select_clusters(
    found: Mapping[int, StoredCluster], stands_alone: NDArray[np.bool_]
) -> dict[int, StoredCluster]:
    """Without the lone mentions that nothing needs, and with parts as positions among the rest."""
    needed = {part for cluster in found.values() for part in cluster.parts}
    kept = {
        first: cluster
        for first, cluster in found.items()
        if len(cluster.spans) > 1 or stands_alone[first] or cluster.parts or first in needed
    }
    positions = {first: position for position, first in enumerate(kept)}
    return {
        first: replace(cluster, parts=[positions[p] for p in cluster.parts])
        if cluster.parts
        else cluster
        for first, cluster in kept.items()
    }
