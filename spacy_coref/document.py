"""Annotated text as plain data, shared by the formats, the metrics and training."""

from dataclasses import dataclass, field

DEFAULT_SCHEME = "ontonotes"


class CorefError(ValueError):
    """Bad input or a bad setting. The message names the cause, the place and the remedy."""


@dataclass(frozen=True, order=True)
class Mention:
    """The words from `start` up to, but not including, `end`."""

    start: int
    end: int
    head: int | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Cluster:
    """The mentions of one entity, in text order."""

    id: str
    mentions: tuple[Mention, ...]
    # Ids of the clusters that make up a split antecedent.
    parts: tuple[str, ...] = ()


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
