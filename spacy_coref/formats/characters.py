"""Between character offsets in a text and the words of a Document."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import regex

from spacy_coref.document import Document, Mention
from spacy_coref.formats.grouping import group_mentions
from spacy_coref.formats.losses import Losses
from spacy_coref.formats.spacing import text_of, word_offsets
from spacy_coref.lang.en.words import CLITICS

LOST_WORDS = "boundaries of words (the text is kept)"

_NEGATION, *_OTHER_CLITICS = (clitic.replace("'", "['’]") for clitic in CLITICS)
_WORD = regex.compile(
    rf"""
    (?&letter)+? (?= {_NEGATION}\b )                        # the "do" of "don't"
    | {_NEGATION}\b | (?<=\w) (?:{"|".join(_OTHER_CLITICS)})\b
    | \d+ (?:[.,]\d+)+                                      # 1,200.50
    | (?&letter)+
    | [^\s\x1c-\x1f] \p{{M}}*                               # a mark, or a Chinese character
    (?(DEFINE) (?<letter> [\w--[\p{{Han}}\p{{Hiragana}}\p{{Katakana}}]] ))
    """,
    regex.VERBOSE | regex.VERSION1,
)
_UNBROKEN = regex.compile(r"[^\s\x1c-\x1f]+")


@dataclass(frozen=True)
class CharacterMention:
    cluster_id: str
    # Half-open offsets. A discontinuous mention has several. At least one is not whitespace.
    fragments: Sequence[tuple[int, int]]
    attributes: tuple[tuple[str, str], ...] = ()


def split_words(
    text: str, cuts: Iterable[int] = (), word: regex.Pattern = _WORD
) -> list[tuple[int, int]]:
    """The offsets of the text's words and marks, which also end at each of the cuts."""
    cuts = sorted(set(cuts))
    offsets: list[tuple[int, int]] = []
    for match in word.finditer(text):
        start, end = match.span()
        inside = cuts[bisect_left(cuts, start + 1) : bisect_left(cuts, end)]
        offsets.extend(pairwise([start, *inside, end]))
    return offsets


def document_from_text(
    name: str,
    text: str,
    mentions: Sequence[CharacterMention],
    parts: Mapping[str, Sequence[str]] | None = None,
    cuts: Iterable[int] = (),
    tokens: Sequence[tuple[int, int]] | None = None,
) -> Document:
    """Split the text into words so that each mention fits them. Whitespace at its edges goes.

    tokens: the source's own, which are split only at whitespace and at the edges of mentions
    """
    cuts = [*cuts, *_edges(mentions), *(edge for token in tokens or () for edge in token)]
    offsets = split_words(text, cuts, _WORD if tokens is None else _UNBROKEN)
    starts = [start for start, _ in offsets]
    return Document(
        name=name,
        words=tuple(text[start:end] for start, end in offsets),
        clusters=group_mentions(((m.cluster_id, _in_words(m, starts)) for m in mentions), parts),
        spaces=tuple(text[a[1] : b[0]] for a, b in pairwise([*offsets, (len(text), len(text))])),
        leading_space=text[: starts[0]] if starts else text,
        tokenized=tokens is not None,
    )


def words_at(document: Document, offsets: Iterable[int]) -> list[int]:
    """The first word that starts at or after each offset."""
    starts = [start for start, _ in word_offsets(document)]
    return [bisect_left(starts, offset) for offset in offsets]


def fragments_of(mention: Mention, offsets: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """The characters of each run of the mention's words."""
    edges = pairwise([mention.start - 1, *mention.gaps, mention.end])
    return [(offsets[a + 1][0], offsets[b - 1][1]) for a, b in edges if b - a > 1]


def count_lost_words(document: Document, losses: Losses) -> None:
    """Count the words that will be split differently when the bare text is read again."""
    offsets = word_offsets(document)
    mentions = (mention for cluster in document.clusters for mention in cluster.mentions)
    cuts = (edge for m in mentions for fragment in fragments_of(m, offsets) for edge in fragment)
    lost = set(offsets).difference(split_words(text_of(document), cuts))
    losses[LOST_WORDS] += len(lost)


def _edges(mentions: Iterable[CharacterMention]) -> Iterable[int]:
    return (edge for mention in mentions for fragment in mention.fragments for edge in fragment)


def _in_words(mention: CharacterMention, starts: Sequence[int]) -> Mention:
    runs = [range(bisect_left(starts, a), bisect_left(starts, b)) for a, b in mention.fragments]
    runs = [run for run in runs if run]
    start, end = min(run.start for run in runs), max(run.stop for run in runs)
    gaps = sorted(set(range(start, end)).difference(*runs)) if len(runs) > 1 else ()
    return Mention(start, end, gaps=tuple(gaps), attributes=mention.attributes)
