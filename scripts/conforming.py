"""Bringing corpora of other languages close to what users send, and to the default scheme."""

import re
from collections.abc import Callable, Container, Iterable
from dataclasses import replace

from spacy.tokens import Doc

from spacy_coref.document import DEFAULT_SCHEME, Cluster, Document, Mention
from spacy_coref.formats.characters import CharacterMention, document_from_text
from spacy_coref.formats.losses import Losses, keep
from spacy_coref.formats.spacing import spaces_of, text_of, word_offsets
from spacy_coref.training.excerpts import replace_words, select_words

_NO_SPACE_BEFORE = {*",.;:!?)»", "...", "…"}
_NO_SPACE_AFTER = {*"(«"}
# What follows the apostrophe in German "geht's" and "so'n".
_ELIDED = re.compile(r"[a-z]{1,2}")
# NARC ends a heading with it.
_HEADING_END = "|"


def printed(document: Document) -> Document:
    """With the spacing of print, for a corpus that has a space after each token."""
    words, spaces = document.words, ["", *spaces_of(document)]  # spaces[i] comes before word i
    is_open = False
    for i, word in enumerate(words):
        if word == '"':
            is_open = not is_open
            spaces[i + is_open] = spaces[i + is_open].strip(" ")
        elif word in _NO_SPACE_BEFORE | _NO_SPACE_AFTER:
            place = i + (word in _NO_SPACE_AFTER)
            spaces[place] = spaces[place].strip(" ")
        elif word == "'" and i:
            spaces[i] = "" if words[i - 1].isalpha() else spaces[i]
            if _ELIDED.fullmatch("".join(words[i + 1 : i + 2])):
                spaces[i + 1] = ""
    return replace(document, spaces=tuple(spaces[1:]))


def without_heading_marks(document: Document) -> Document:
    words = document.words
    ends = {i for i, word in enumerate(words) if word == _HEADING_END}
    spaces = ("\n\n" if i + 1 in ends else space for i, space in enumerate(spaces_of(document)))
    kept = [i for i in range(len(words)) if i not in ends]
    return select_words(replace(_trimmed(document), spaces=tuple(spaces)), kept)


def contracted(document: Document) -> Document:
    """With "del" for "de el". A mention that starts at "el" starts at the next word."""
    inner = {token.start + 1: token.end for token in document.multiword_tokens}

    def moved(cluster: Cluster) -> Iterable[Mention]:
        mentions = (replace(m, start=inner.get(m.start, m.start)) for m in cluster.mentions)
        return (mention for mention in mentions if mention.is_span)

    forms = {(token.start, token.end): [token.form] for token in document.multiword_tokens}
    return replace(replace_words(_select(document, moved), forms), multiword_tokens=())


def without_singletons(document: Document) -> Document:
    return _select(document, lambda cluster: cluster.mentions if cluster.mentions[1:] else ())


def as_default_scheme(document: Document, relatives: Container[str]) -> Document:
    """Without what OntoNotes leaves out: relative pronouns, appositions, groups and singletons."""
    words = document.words

    def repeats(mention: Mention, other: Mention) -> bool:
        if other == mention or other.start > mention.start:
            return False
        if mention.end - mention.start == 1 and words[mention.start].lower() in relatives:
            return words[mention.start].islower() and mention.start <= other.end + 2
        opens_aside = not words[mention.start][0].isalnum() or words[mention.start - 1] == ","
        return mention.end <= other.end and opens_aside

    def own(cluster: Cluster) -> Iterable[Mention]:
        return (m for m in cluster.mentions if not any(repeats(m, o) for o in cluster.mentions))

    clusters = tuple(replace(cluster, parts=()) for cluster in _select(document, own).clusters)
    return without_singletons(_trimmed(replace(document, clusters=clusters, scheme=DEFAULT_SCHEME)))


def without_openings(document: Document, pattern: str) -> Document:
    """Without the mentions whose first word matches."""

    def own(cluster: Cluster) -> Iterable[Mention]:
        return (m for m in cluster.mentions if not re.fullmatch(pattern, document.words[m.start]))

    return without_singletons(_select(document, own))


def retokenized(document: Document, tokenizer: Callable[[str], Doc]) -> Document:
    """In the tokens that a pipeline of its language makes, and without its sentences.

    A mention grows by punctuation to fit them, as "il" does in French "dit-il", but not by letters.
    """
    text, offsets = text_of(document), word_offsets(document)
    doc = tokenizer(text)
    mentions = {}
    for cluster in document.clusters:
        for mention in cluster.mentions:
            start, end = offsets[mention.start][0], offsets[mention.end - 1][1]
            span = doc.char_span(start, end, alignment_mode="expand")
            if not re.search(r"\w", text[span.start_char : start] + text[end : span.end_char]):
                edges = span.start_char, span.end_char
                mentions[edges] = CharacterMention(cluster.id, [edges], mention.attributes)
    ids = {mention.cluster_id for mention in mentions.values()}
    parts = {c.id: c.parts for c in document.clusters if c.parts and {c.id, *c.parts} <= ids}
    tokens = [(token.idx, token.idx + len(token)) for token in doc if not token.is_space]
    new = document_from_text(document.name, text, [*mentions.values()], parts, tokens=tokens)
    return replace(new, genre=document.genre, scheme=document.scheme, partial=document.partial)


def _trimmed(document: Document) -> Document:
    """Without the punctuation that some annotators took in at the end of a mention."""

    def trim(mention: Mention) -> Mention:
        end = mention.end
        while end - mention.start > 1 and document.words[end - 1] in {*".,:", _HEADING_END}:
            end -= 1
        return replace(mention, end=end)

    return _select(document, lambda cluster: set(map(trim, cluster.mentions)))


def _select(document: Document, select: Callable[[Cluster], Iterable[Mention]]) -> Document:
    return keep(document, select, "", Losses())
