"""Split antecedents: how many of the ties from a group to its parts are right.

    recall = Σ_G |paired parts of G| / Σ_G |parts of G|

G is a group of the key, such as "they" for Ann and Bo. Precision divides by the number of parts in
the response. This measure is the project's own, so do not compare it with published figures.
"""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import asdict
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from spacy_coref.document import Document, Mention
from spacy_coref.metrics.assignment import best_pairs
from spacy_coref.metrics.counts import Counts
from spacy_coref.metrics.overlap import entity_numbers

Entity = Collection[Hashable]


class Group(NamedTuple):
    mentions: Entity
    parts: Sequence[Entity]


def groups_of(document: Document, name: Callable[[Mention], Hashable] = lambda m: m) -> list[Group]:
    """The document's split antecedents, with each mention under the name that it is compared by."""
    mentions = {cluster.id: cluster.mentions for cluster in document.clusters}

    @cache  # a novel's heroine has thousands of mentions, and is a part of hundreds of groups
    def entity(id_: str) -> Entity:
        return frozenset(map(name, mentions.get(id_, ())))

    return [Group(entity(c.id), [*map(entity, c.parts)]) for c in document.clusters if c.parts]


def count_parts(key: Sequence[Group], response: Sequence[Group]) -> Counts:
    """Groups, and then their parts, are paired one to one by the mentions that they share."""
    owners = entity_numbers(group.mentions for group in key)
    shared = Counter(
        (owners[mention], column)
        for column, group in enumerate(response)
        for mention in group.mentions
        if mention in owners
    )
    n_shared = cache(lambda a, b: len(a & b))
    right = 0
    for row, column in best_pairs(shared):
        sides = (key[row].parts, response[column].parts)
        cells = product(*(enumerate(map(frozenset, parts)) for parts in sides))
        right += len(best_pairs({(i, j): n for (i, a), (j, b) in cells if (n := n_shared(a, b))}))
    in_key, in_response = (sum(len(group.parts) for group in side) for side in (key, response))
    return Counts(right, in_key, right, in_response)


def judged(groups: Iterable[Group], marked: Iterable[Hashable]) -> list[Group]:
    """The groups that a partly annotated key has an opinion on."""
    marked = set(marked)
    return [group for group in groups if not marked.isdisjoint(group.mentions)]


def parts_report(counts: Iterable[Counts]) -> dict[str, Any]:
    """The scores and their counts under "parts", or nothing if no key has any."""
    total = Counts(*map(sum, zip(Counts(0, 0, 0, 0), *counts, strict=True)))
    sizes = {"right": total.correct, "key": total.in_key, "response": total.in_response}
    return {"parts": asdict(total.score()) | sizes} if total.in_key else {}
