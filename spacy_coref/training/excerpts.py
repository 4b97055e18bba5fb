"""Parts of documents, so that a model trained on long texts also knows short ones."""

import random
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from spacy_coref.document import Cluster, Document, Mention
from spacy_coref.formats.spacing import restore_spaces, spaces_of
from spacy_coref.text.sentences import SENTENCE_ENDS


def select_words(document: Document, kept: Sequence[int]) -> Document:
    """The document with only these words, and the mentions that keep both their ends."""
    places = {word: place for place, word in enumerate(kept)}
    spaces = spaces_of(document)
    starts = document.sentence_starts
    if starts is not None:
        starts = tuple(sorted({0, *(bisect_left(kept, start) for start in starts)} - {len(kept)}))
    return replace(
        document,
        words=tuple(document.words[word] for word in kept),
        spaces=tuple(spaces[w] if w + 1 in places else spaces[w] or " " for w in kept),
        clusters=_moved(document, places, {word + 1: place + 1 for word, place in places.items()}),
        sentence_starts=starts,
        speakers=document.speakers and tuple(document.speakers[word] for word in kept),
        leading_space="",
    )


def replace_words(document: Document, new: Mapping[tuple[int, int], Sequence[str]]) -> Document:
    """The document with other words for some spans, which must not overlap.

    A mention that starts or ends inside one of the spans is dropped.
    """
    old_spaces, ends = spaces_of(document), dict(new.keys())
    words: list[str] = []
    spaces: list[str] = []
    places, start = {0: 0}, 0
    while start < len(document.words):
        end = ends.get(start, start + 1)
        own = new.get((start, end), document.words[start:end])
        words += own
        spaces += (*restore_spaces(own)[:-1], old_spaces[end - 1])
        places[end], start = len(words), end
    starts = document.sentence_starts
    return replace(
        document,
        words=tuple(words),
        spaces=tuple(spaces),
        clusters=_moved(document, places, places),
        sentence_starts=starts and tuple(places[start] for start in starts if start in places),
        speakers=None,
    )


def _moved(
    document: Document, starts: Mapping[int, int], ends: Mapping[int, int]
) -> tuple[Cluster, ...]:
    """The mentions whose two ends have new places. A group that loses a part loses them all."""
    kept = {}
    for cluster in document.clusters:
        whole = (m for m in cluster.mentions if m.start in starts and m.end in ends)
        if mentions := tuple(
            Mention(starts[m.start], ends[m.end], attributes=m.attributes) for m in whole
        ):
            kept[cluster.id] = Cluster(cluster.id, mentions, cluster.parts)
    return tuple(
        cluster if all(part in kept for part in cluster.parts) else replace(cluster, parts=())
        for cluster in kept.values()
    )


def places_to_cut(documents: Sequence[Document]) -> list[int]:
    """Sentence starts that lie in no mention of any of these versions of a text, and its ends."""
    words = documents[0].words
    starts = documents[0].sentence_starts
    if starts is None:
        starts = tuple(i for i in range(1, len(words)) if words[i - 1] in SENTENCE_ENDS)
    mentions = (m for document in documents for c in document.clusters for m in c.mentions)
    inside = {word for mention in mentions for word in range(mention.start + 1, mention.end)}
    return sorted({0, len(words), *starts} - inside)


def cover(cuts: Sequence[int], *, max_words: int, rng: random.Random) -> Iterator[range]:
    """Stretches of half to all of `max_words` that cover the text. No sentence is split."""
    place = 0
    while place < len(cuts) - 1:
        start = cuts[place]
        if cuts[-1] - start <= max_words:
            yield range(start, cuts[-1])
            return
        target = min(start + rng.randint(max_words // 2, max_words), cuts[-1] - max_words // 3)
        place = max(place + 1, bisect_left(cuts, target + 1) - 1)
        yield range(start, cuts[place])


def snippets(cuts: Sequence[int], *, share: float, rng: random.Random) -> Iterator[range]:
    """Runs of one to three sentences that come to about `share` of the text."""
    if len(cuts) > 4:
        for first in range(len(cuts) - 1):
            if rng.random() < share / 2:
                yield range(cuts[first], cuts[min(first + rng.randint(1, 3), len(cuts) - 1)])
