"""How the entities of a key and a response overlap, which is all that any metric looks at."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

Clusters = Collection[Collection[Hashable]]
M = TypeVar("M", bound=Hashable)


@dataclass(frozen=True)
class Overlap:
    """A sparse contingency table: it has no more cells than there are mentions."""

    key_sizes: Sequence[int]
    response_sizes: Sequence[int]
    # (key entity, response entity) -> the number of mentions in both, where that is not 0.
    shared: Mapping[tuple[int, int], int]

    @classmethod
    def of(cls, key: Clusters, response: Clusters, *, singletons: bool = True) -> "Overlap":
        keys = partition(key, singletons=singletons)
        responses = partition(response, singletons=singletons)
        owners = entity_numbers(responses)
        shared = Counter(
            (number, owners[mention])
            for number, entity in enumerate(keys)
            for mention in entity
            if mention in owners
        )
        return cls([len(entity) for entity in keys], [len(entity) for entity in responses], shared)

    def swapped(self) -> "Overlap":
        shared = {(response, key): n for (key, response), n in self.shared.items()}
        return Overlap(self.response_sizes, self.key_sizes, shared)


def partition(clusters: Iterable[Iterable[M]], *, singletons: bool = True) -> list[list[M]]:
    """Disjoint entities. A repeated mention stays where it first occurs, as in the CoNLL scorer."""
    seen: set[M] = set()
    entities = []
    for cluster in clusters:
        entity = [mention for mention in dict.fromkeys(cluster) if mention not in seen]
        if len(entity) >= (1 if singletons else 2):
            seen.update(entity)
            entities.append(entity)
    return entities


def entity_numbers(entities: Iterable[Iterable[M]]) -> dict[M, int]:
    return {mention: number for number, entity in enumerate(entities) for mention in entity}
