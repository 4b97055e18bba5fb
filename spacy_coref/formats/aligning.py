"""The same words for several annotations of one text, so that they can be compared."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from spacy_coref.document import Document
from spacy_coref.formats.characters import CharacterMention, document_from_text, fragments_of
from spacy_coref.formats.spacing import text_of, word_offsets


def share_words(*corpora: Iterable[Document]) -> list[list[Document]]:
    """The corpora, in which documents of one name and one text have the same words.

    A file of character offsets has no tokens, and the words that we split its text into depend on
    its mentions. Documents that all have tokens of their own are left as they are.
    """
    results = [list(corpus) for corpus in corpora]
    places: dict[str, list[tuple[list[Document], int]]] = {}
    for corpus in results:
        for index, document in enumerate(corpus):
            places.setdefault(document.name, []).append((corpus, index))
    for group in places.values():
        versions = [corpus[index] for corpus, index in group]
        if _only_split_differently(versions):
            cuts = {edge for version in versions for word in word_offsets(version) for edge in word}
            for corpus, index in group:
                corpus[index] = _split_again(corpus[index], cuts)
    return results


def _only_split_differently(versions: Sequence[Document]) -> bool:
    return (
        not all(version.tokenized for version in versions)
        and not any(version.empty_nodes for version in versions)
        and len({version.words for version in versions}) > 1
        and len({text_of(version).rstrip() for version in versions}) == 1
    )


def _split_again(document: Document, cuts: Iterable[int]) -> Document:
    offsets = word_offsets(document)
    mentions = [
        CharacterMention(cluster.id, fragments_of(mention, offsets), mention.attributes)
        for cluster in document.clusters
        for mention in cluster.mentions
    ]
    parts = {cluster.id: cluster.parts for cluster in document.clusters}
    split = document_from_text(document.name, text_of(document), mentions, parts, cuts)
    return replace(split, genre=document.genre, scheme=document.scheme, partial=document.partial)
