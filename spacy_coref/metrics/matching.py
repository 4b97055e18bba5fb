"""Which response mention stands for which key mention, by the rules of the CorefUD scorer."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from spacy_coref.document import CorefError, Document, EmptyNode, Mention
from spacy_coref.metrics.assignment import best_pairs
from spacy_coref.metrics.overlap import Overlap, partition

MATCHES = ("exact", "head")
# Small enough to do nothing but break ties, in favour of mentions that are the same.
_TIE_BREAK = 1e-6


@dataclass(frozen=True)
class Matched:
    """The entities of one document's key and response, each in text order."""

    document: Document
    key: Sequence[Sequence[Mention]]
    response: Sequence[Sequence[Mention]]
    partners: Mapping[Mention, Mention]  # response mention -> key mention, one to one

    def overlap(self) -> Overlap:
        # A mention without a partner must equal nothing in the key, even if its words do.
        renamed = [[self.partners.get(m, object()) for m in entity] for entity in self.response]
        return Overlap.of(self.key, renamed)


def match_mentions(
    key: Document, response: Document, *, match: str = "exact", singletons: bool = True
) -> Matched:
    if match not in MATCHES:
        raise CorefError(f"There is no match {match!r}. Choose from {', '.join(MATCHES)}.")
    key_entities = _entities(key, singletons)
    response_entities = _entities(response, singletons)
    keys = [mention for entity in key_entities for mention in entity]
    responses = [mention for entity in response_entities for mention in entity]
    if match == "head":
        _check_heads(keys, key, "key")
        _check_heads(responses, response, "response")
    partners = _partners(keys, responses, by_head=match == "head")
    if key.partial:
        # Nobody judged the other mentions, so they are neither right nor wrong.
        judged = ([m for m in entity if m in partners] for entity in response_entities)
        response_entities = partition(judged, singletons=singletons)
        partners = {m: partners[m] for entity in response_entities for m in entity}
    return Matched(key, key_entities, response_entities, partners)


def _entities(document: Document, singletons: bool) -> list[list[Mention]]:
    """Sorted first, so that where a repeated mention stays does not depend on order or ids."""
    clusters = [sorted(set(cluster.mentions), key=_place) for cluster in document.clusters]
    clusters.sort(key=lambda mentions: [_place(mention) for mention in mentions])
    return partition(clusters, singletons=singletons)


def _place(mention: Mention) -> tuple:
    return mention.start, mention.end, mention.gaps, mention.empty_nodes


def _partners(
    keys: Sequence[Mention], responses: Sequence[Mention], *, by_head: bool
) -> dict[Mention, Mention]:
    """Zeros by their dependencies, then mentions that are the same, then those with one head."""
    partners: dict[Mention, Mention] = {}

    def unmatched() -> tuple[list[Mention], list[Mention]]:
        taken = set(partners.values())
        return [m for m in keys if m not in taken], [m for m in responses if m not in partners]

    key_zeros, response_zeros = ([m for m in side if m.empty_head] for side in (keys, responses))
    partners |= _most_alike(key_zeros, response_zeros, _sentence_of_zero, _shared_dependencies)

    left_keys, left_responses = unmatched()
    same = {mention: mention for mention in left_keys}
    for mention in left_responses:
        if (twin := same.get(mention)) and not (by_head and _head(twin) != _head(mention)):
            partners[mention] = twin

    if by_head:
        partners |= _most_alike(*unmatched(), _head, _shared_words)
    return partners


def _most_alike(
    keys: Iterable[Mention],
    responses: Iterable[Mention],
    group: Callable[[Mention], Hashable],
    similarity: Callable[[Mention, Mention], float],
) -> dict[Mention, Mention]:
    """The best one-to-one pairing in which partners are of the same group."""
    groups: dict[Hashable, tuple[list[Mention], list[Mention]]] = defaultdict(lambda: ([], []))
    for side, mentions in enumerate((keys, responses)):
        for mention in sorted(mentions, key=_place):
            groups[group(mention)][side].append(mention)
    partners = {}
    for rows, columns in groups.values():
        weights = {
            (row, column): weight
            for row, key in enumerate(rows)
            for column, response in enumerate(columns)
            if (weight := similarity(key, response))
        }
        partners.update({columns[column]: rows[row] for row, column in best_pairs(weights)})
    return partners


def _head(mention: Mention) -> int | EmptyNode | None:
    if mention.head_node is None and mention.end == mention.start + 1:
        return mention.start
    return mention.head_node


def _shared_words(key: Mention, response: Mention) -> float:
    return len(key.nodes & response.nodes) / len(key.nodes)


def _sentence_of_zero(mention: Mention) -> int | None:
    return mention.empty_head.sentence if mention.empty_head else None


def _shared_dependencies(key: Mention, response: Mention) -> float:
    """Systems put an empty node where they like, so it is known by what it depends on."""
    arcs = [_arcs(key), _arcs(response)]
    parents = [{arc.partition(":")[0] for arc in side} for side in arcs]
    similarity = 10 * _dice(*arcs) + _dice(*parents)
    return similarity + _TIE_BREAK if similarity and key == response else similarity


def _arcs(mention: Mention) -> set[str]:
    return set(mention.empty_head.deps.split("|")) - {"_"} if mention.empty_head else set()


def _dice(a: set[str], b: set[str]) -> float:
    return 2 * len(a & b) / (len(a) + len(b)) if a and b else 0.0


def _check_heads(mentions: Iterable[Mention], document: Document, side: str) -> None:
    for mention in mentions:
        if _head(mention) is None:
            text = " ".join(document.words[mention.start : mention.end])
            raise CorefError(
                f"{text!r}, at token {mention.start + 1} of {document.name!r} in the {side}, has "
                "no head. Match exactly, or give CoNLL-U with heads or dependency trees."
            )
