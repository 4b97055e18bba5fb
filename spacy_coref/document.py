"""Annotated text as plain data, shared by the formats, the metrics and training."""

from dataclasses import dataclass, field

DEFAULT_SCHEME = "ontonotes"
# In one text. The longest novels have about 7,000,000.
MAX_CHARACTERS = 10_000_000
# GUM's. A stored model knows them by their places here.
ENTITY_TYPES = (
    *("person", "organization", "place", "object", "event"),
    *("time", "substance", "animal", "plant", "abstract"),
)
# The attribute of a mention that holds its entity's type, as in CorefUD.
TYPE_ATTRIBUTE = "etype"


class CorefError(ValueError):
    """Bad input or a bad setting. The message names the cause, the place and the remedy."""


@dataclass(frozen=True, order=True)
class EmptyNode:
    """A word that is understood but not written, such as a dropped subject. It is no word."""

    position: int  # how many of the document's words come before it
    sentence: int
    number: int  # the 1 in CoNLL-U's `8.1`
    form: str = field(default="_", compare=False)
    deps: str = field(default="_", compare=False)  # CoNLL-U's DEPS, such as `9:nsubj`


@dataclass(frozen=True, order=True)
class Mention:
    """The words from `start` up to, but not including, `end`.

    Two mentions are equal if they cover the same words and empty nodes. One that is made of
    empty nodes alone has `start == end`.
    """

    start: int
    end: int
    head: int | None = field(default=None, compare=False)  # an index into the document's words
    # The words between `start` and `end` that a discontinuous mention leaves out.
    gaps: tuple[int, ...] = ()
    empty_nodes: tuple[EmptyNode, ...] = ()
    # Set in place of `head` where the head is an empty node.
    empty_head: EmptyNode | None = field(default=None, compare=False)
    # Pairs of name and value, such as ("etype", "person").
    attributes: tuple[tuple[str, str], ...] = field(default=(), compare=False)

    @property
    def is_span(self) -> bool:
        """Whether its words are one unbroken run, as a spaCy Span's are."""
        return self.start < self.end and not self.gaps

    @property
    def nodes(self) -> frozenset[int | EmptyNode]:
        """All that it covers: the indices of its words, and its empty nodes."""
        words = frozenset(range(self.start, self.end)).difference(self.gaps)
        return words | frozenset(self.empty_nodes)

    @property
    def head_node(self) -> int | EmptyNode | None:
        return self.empty_head or self.head


@dataclass(frozen=True)
class MultiwordToken:
    """Words that are written as one, such as Spanish "del" for "de el"."""

    start: int
    end: int
    form: str


@dataclass(frozen=True)
class Cluster:
    """The mentions of one entity, in text order."""

    id: str
    mentions: tuple[Mention, ...]
    # Ids of the clusters that make up a split antecedent.
    parts: tuple[str, ...] = ()

    @property
    def type(self) -> str | None:
        """The one of ENTITY_TYPES that most of its mentions have, if any."""
        values = [dict(mention.attributes).get(TYPE_ATTRIBUTE) for mention in self.mentions]
        return max((t for t in ENTITY_TYPES if t in values), key=values.count, default=None)


@dataclass(frozen=True)
class Document:
    """A text and its clusters. No word is empty or whitespace."""

    name: str
    words: tuple[str, ...]
    clusters: tuple[Cluster, ...] = ()
    # The whitespace after each word, or None where the source does not record it.
    spaces: tuple[str, ...] | None = None
    # The first word of each sentence, or None where sentences are not marked.
    sentence_starts: tuple[int, ...] | None = None
    # Who speaks each word ("" for nobody), or None where speakers are not marked.
    speakers: tuple[str, ...] | None = None
    genre: str | None = None
    scheme: str | None = None
    # Only the listed mentions were judged, so an unmarked span is no negative example.
    partial: bool = False
    empty_nodes: tuple[EmptyNode, ...] = ()
    multiword_tokens: tuple[MultiwordToken, ...] = ()
    # The whitespace before the first word, which character offsets count.
    leading_space: str = ""
    # False where the source is a bare text, which was split into words to fit its mentions.
    tokenized: bool = field(default=True, compare=False)
