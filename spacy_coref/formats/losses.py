"""What a format cannot hold, counted by kind."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from enum import Enum

from spacy_coref.document import Cluster, Document, Mention
from spacy_coref.formats.spacing import restore_spaces

Losses = Counter[str]


def _mentions(document: Document) -> Iterator[Mention]:
    return (mention for cluster in document.clusters for mention in cluster.mentions)


def _unusual_spaces(document: Document) -> int:
    if document.spaces is None:
        return 0
    pairs = zip(document.spaces[:-1], restore_spaces(document.words), strict=False)
    return sum(own != restored for own, restored in pairs) + bool(document.leading_space)


class Feature(Enum):
    """Something that only some formats hold: its name in a report, and how to count it."""

    HEADS = "mention heads", lambda d: sum(m.head_node is not None for m in _mentions(d))
    ATTRIBUTES = "mention attributes", lambda d: sum(len(m.attributes) for m in _mentions(d))
    PARTS = "split antecedents", lambda d: sum(bool(cluster.parts) for cluster in d.clusters)
    EMPTY_NODES = "empty nodes", lambda d: len(d.empty_nodes)
    MULTIWORD = "multiword tokens (their words are kept)", lambda d: len(d.multiword_tokens)
    SPACING = "spaces that differ from the restored ones", _unusual_spaces
    SENTENCES = "sentence boundaries", lambda d: len((d.sentence_starts or ())[1:])
    SPEAKERS = "speakers", lambda d: len(set(d.speakers or ()) - {""})
    GENRE = "genres of documents", lambda d: int(d.genre is not None)
    SCHEME = "schemes of documents", lambda d: int(d.scheme is not None)
    PARTIAL = "marks of partial annotation", lambda d: int(d.partial)

    def __init__(self, label: str, count: Callable[[Document], int]) -> None:
        self.label = label
        self.count = count


# What CoNLL-U alone holds.
COREFUD_FEATURES = (Feature.HEADS, Feature.ATTRIBUTES, Feature.EMPTY_NODES, Feature.MULTIWORD)


def count_lost(document: Document, features: Iterable[Feature], losses: Losses) -> None:
    losses.update({feature.label: feature.count(document) for feature in features})


def without_zeros(document: Document, losses: Losses) -> Document:
    """Without the mentions that have no word."""
    label = "mentions of empty nodes alone"
    return keep(document, lambda c: [m for m in c.mentions if m.start < m.end], label, losses)


def spans_only(document: Document, losses: Losses) -> Document:
    """Without the mentions that are not one run of words."""
    document = without_zeros(document, losses)
    label = "discontinuous mentions"
    return keep(document, lambda c: [m for m in c.mentions if m.is_span], label, losses)


def without_crossing(document: Document, losses: Losses) -> Document:
    """Brackets cannot show two mentions of one cluster that overlap but do not nest."""
    return keep(document, _nesting, "mentions that cross another of their cluster", losses)


def keep(
    document: Document, select: Callable[[Cluster], Iterable[Mention]], label: str, losses: Losses
) -> Document:
    """With only the selected mentions of each cluster. The others are counted under `label`."""
    selected = {cluster.id: tuple(sorted(select(cluster))) for cluster in document.clusters}
    clusters = []
    for cluster in document.clusters:
        mentions = selected[cluster.id]
        parts = tuple(part for part in cluster.parts if mentions and selected.get(part))
        losses[label] += len(cluster.mentions) - len(mentions)
        losses["parts of split antecedents"] += len(cluster.parts) - len(parts)
        if mentions:
            clusters.append(Cluster(cluster.id, mentions, parts))
    return replace(document, clusters=tuple(clusters))


def _nesting(cluster: Cluster) -> Iterator[Mention]:
    around: list[Mention] = []
    for mention in sorted(cluster.mentions, key=lambda m: (m.start, -m.end)):
        while around and around[-1].end <= mention.start:
            around.pop()
        crosses = around and mention.end > around[-1].end
        # The pieces of two discontinuous mentions, one within the other, would be mixed up.
        if not crosses and not (mention.gaps and any(outer.gaps for outer in around)):
            around.append(mention)
            yield mention
