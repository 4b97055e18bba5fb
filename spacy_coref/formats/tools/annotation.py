"""One person's work on one text, as every annotation tool has it: spans, and links between them."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from spacy_coref.document import ENTITY_TYPES, TYPE_ATTRIBUTE, Document, Mention
from spacy_coref.formats.losses import Feature, Losses, count_lost, spans_only
from spacy_coref.formats.selection import COREFERENCE_RELATION, PLAIN_LABEL, SPLIT_RELATION

UNLABELLED = "unlabelled"
# Features with free text, in which "not sure" or "the same?" says nothing of what a link means.
REMARKS = ("comment", "comments", "note", "notes", "remark", "remarks")


@dataclass(frozen=True)
class Span:
    layer: str
    fragments: list[tuple[int, int]]  # half-open, in characters
    label: str = ""
    # Whether it is known to be a mention even if nothing in its layer is linked.
    is_mention: bool = False


@dataclass(frozen=True)
class Link:
    source: Hashable  # of a split antecedent, the whole
    target: Hashable
    labels: tuple[str, ...] = (UNLABELLED,)
    # Whether it means coreference unless a label says otherwise, as in a chain.
    implied: bool = True


@dataclass
class Annotation:
    name: str  # of the document, or "" if it has none
    text: str
    spans: dict[Hashable, Span] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)
    tokens: list[tuple[int, int]] | None = None
    sentence_starts: list[int] | None = None  # in characters
    # The same in all annotations of one document. None where there is only this one.
    task: Hashable = None
    annotator: str = ""
    is_done: bool = True  # false if it was skipped, rejected or never begun
    is_final: bool = False  # curated, and so preferred to the others of its task


def simplified(document: Document, kept: set[Feature], losses: Losses) -> Document:
    """For a tool that holds spans, their types and the `kept` features. The rest is counted."""
    count_lost(document, set(Feature) - kept - {Feature.ATTRIBUTES}, losses)
    document = spans_only(document, losses)
    for mention in (mention for cluster in document.clusters for mention in cluster.mentions):
        written = {(TYPE_ATTRIBUTE, label_of(mention))}
        losses[Feature.ATTRIBUTES.label] += len(set(mention.attributes) - written)
    return document


def label_of(mention: Mention) -> str:
    """One of a closed set, since a tool must be told its labels beforehand."""
    label = dict(mention.attributes).get(TYPE_ATTRIBUTE, "")
    return label if label in ENTITY_TYPES else PLAIN_LABEL


def links_of(document: Document) -> Iterator[tuple[str, int, int]]:
    """Each link's label, source and target. Mentions are numbered from 0, cluster by cluster."""
    numbers: dict[str, range] = {}
    n_mentions = 0
    for cluster in document.clusters:
        numbers[cluster.id] = range(n_mentions, n_mentions := n_mentions + len(cluster.mentions))
    for cluster in document.clusters:
        for earlier, later in pairwise(numbers[cluster.id]):
            yield COREFERENCE_RELATION, later, earlier
        for part in cluster.parts:
            yield SPLIT_RELATION, numbers[cluster.id][0], numbers[part][0]
