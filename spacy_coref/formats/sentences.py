"""Sentences for the formats that must have them."""

import re
from itertools import pairwise

from spacy_coref.document import Document
from spacy_coref.text.sentences import SENTENCE_ENDS

_BLANK_LINE = re.compile(r"\n\s*\n")


def sentences_of(document: Document) -> list[range]:
    """The words of each sentence.

    Where sentences are not marked, a blank line ends one, as does a final mark at a line's end.
    """
    n_words = len(document.words)
    starts = document.sentence_starts
    if starts is None:
        pairs = enumerate(zip(document.words, document.spaces or (), strict=False), 1)
        starts = tuple(
            index
            for index, (word, space) in pairs
            if _BLANK_LINE.search(space) or ("\n" in space and word in SENTENCE_ENDS)
        )
        starts = uncrossed(starts, document)
    return [range(start, end) for start, end in pairwise(sorted({0, *starts, n_words}))]


def uncrossed(starts: tuple[int, ...], document: Document) -> tuple[int, ...]:
    """Those of the sentence starts that lie inside no mention."""
    mentions = (mention for cluster in document.clusters for mention in cluster.mentions)
    inside = {word for mention in mentions for word in range(mention.start + 1, mention.end)}
    return tuple(start for start in starts if start not in inside)
