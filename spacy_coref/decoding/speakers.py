"""From the entity that speaks each quotation to its cluster."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping

from spacy.tokens import Doc

from spacy_coref.annotations.clusters import StoredCluster
from spacy_coref.annotations.quotations import StoredQuotation
from spacy_coref.decoding.clusters import Choices
from spacy_coref.decoding.entity import Entity
from spacy_coref.lang import get_language
from spacy_coref.text.newcomers import find_newcomer
from spacy_coref.text.quotations import find_quotations


def attribute(
    doc: Doc,
    choices: Choices,
    found: Mapping[int, StoredCluster],
    listed: Mapping[int, StoredCluster],
    *,
    threshold: float,
    absent: Callable[[Entity], StoredCluster] | None = None,
) -> Iterator[StoredQuotation]:
    """The Doc's quotations. They are found afresh, as a segment may have ended inside one.

    found, listed: all the clusters, and those that the Doc will have, by their first mentions
    absent: describes a speaker who is mentioned only in another part of a stream
    """
    words = [token for token in doc if not token.is_space]
    positions = {first: position for position, first in enumerate(listed)}
    # A threshold can cut an entity into several clusters. The nearest one speaks.
    mentions: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for first, cluster in found.items() if choices.voices else ():
        mentions[choices.entities[first]] += [(start, first) for start, _ in cluster.spans]
    for own in mentions.values():
        own.sort()
    lexicon = get_language(doc.lang_).lexicon
    for quotation in find_quotations(words, lexicon):
        span = quotation.tokens(words)
        voice = choices.voices.get(span[0])
        speaker: int | StoredCluster | None = None
        if voice and voice.probability >= threshold:
            if own := mentions[voice.entity.identity.number]:
                _, first = own[min(bisect_left(own, span[:1]), len(own) - 1)]
                speaker = positions.get(first, found[first])
            elif absent:
                speaker = absent(voice.entity.identity)
        elif not voice and (newcomer := find_newcomer(words, quotation, lexicon)):
            speaker = StoredCluster([newcomer])
        probability = voice.probability if voice and speaker is not None else None
        yield StoredQuotation(span, speaker, probability)
