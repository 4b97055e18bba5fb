"""A response moved onto the key's words, where the two divide the same characters differently."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from itertools import accumulate

from spacy_coref.document import Document, Mention


@dataclass(frozen=True)
class CutMention(Mention):
    """A mention that starts or ends inside a word. It equals no plain Mention."""

    characters: tuple[int, int] = (0, 0)


def can_move(response: Document, key: Document) -> bool:
    is_plain = all(m.is_span and not m.empty_nodes for c in response.clusters for m in c.mentions)
    return is_plain and "".join(_letters(key)) == "".join(_letters(response))


def on_words_of(key: Document, response: Document) -> Document:
    """The key's text with the response's clusters. `can_move` must hold."""
    ours, theirs = ([0, *accumulate(map(len, _letters(document)))] for document in (key, response))

    def moved(mention: Mention) -> Mention:
        characters = theirs[mention.start], theirs[mention.end]
        start, end = bisect_right(ours, characters[0]) - 1, bisect_left(ours, characters[1])
        if (ours[start], ours[end]) != characters:
            return CutMention(start, end, characters=characters)
        head = None if mention.head is None else bisect_right(ours, theirs[mention.head]) - 1
        return Mention(start, end, head, attributes=mention.attributes)

    clusters = tuple(replace(c, mentions=tuple(map(moved, c.mentions))) for c in response.clusters)
    return replace(key, clusters=clusters, scheme=response.scheme, partial=False)


def _letters(document: Document) -> list[str]:
    """Whitespace does not count, since one side may have it inside a word."""
    return ["".join(word.split()) for word in document.words]
