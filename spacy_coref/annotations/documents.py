"""From a plain Document to a spaCy Doc and back."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, compress, groupby

from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from spacy_coref.annotations.clusters import (
    DEFAULT_PREFIX,
    StoredCluster,
    get_clusters,
    set_clusters,
)
from spacy_coref.annotations.context import SPEAKERS_KEY, DocInfo, get_info, get_speakers, set_info
from spacy_coref.document import TYPE_ATTRIBUTE, Cluster, Document, Mention
from spacy_coref.formats.spacing import spaces_of


def to_doc(document: Document, vocab: Vocab, *, prefix: str = DEFAULT_PREFIX) -> Doc:
    """A Doc with the document's words as tokens, and a token for any unusual whitespace.

    A Span cannot be empty or discontinuous, so such mentions are left out.
    """
    texts, spaces, tokens = _tokens(document)
    sentence_starts: list[bool | int | None] | None = None
    if document.sentence_starts is not None and texts:
        sentence_starts = [True, *[False] * (len(texts) - 1)]
        for word in document.sentence_starts:
            sentence_starts[tokens[word] if word else 0] = True
    doc = Doc(vocab, words=texts, spaces=spaces, sent_starts=sentence_starts)
    if document.speakers is not None:
        doc.spans[SPEAKERS_KEY] = list(_turns(doc, document.speakers, tokens))
    set_clusters(doc, _stored_clusters(document.clusters, tokens), prefix)
    set_info(doc, DocInfo(document.name, document.genre, document.scheme, document.partial))
    return doc


def to_document(doc: Doc, *, prefix: str = DEFAULT_PREFIX) -> Document:
    """The Doc's words and clusters. Its whitespace tokens become spacing."""
    words: list[str] = []
    spaces = [""]  # the first is the one before the first word
    is_word = []
    for token in doc:
        text = token.text
        is_word.append(not text.isspace())
        if is_word[-1]:
            words.append(text)
            spaces.append(token.whitespace_)
        else:
            spaces[-1] += token.text_with_ws
    words_before = list(accumulate(is_word, initial=0))
    sentence_starts = None
    if words and doc.has_annotation("SENT_START"):
        starts = {0, *(words_before[token.i] for token in doc if token.is_sent_start)}
        sentence_starts = tuple(sorted(starts - {len(words)}))
    speakers = get_speakers(doc)
    info = get_info(doc) or DocInfo()
    return Document(
        name=info.name,
        words=tuple(words),
        clusters=_plain_clusters(get_clusters(doc, prefix), words_before),
        spaces=tuple(spaces[1:]),
        sentence_starts=sentence_starts,
        speakers=None if speakers is None else tuple(compress(speakers, is_word)),
        genre=info.genre,
        scheme=info.scheme,
        partial=info.partial,
        leading_space=spaces[0],
    )


def _tokens(document: Document) -> tuple[list[str], list[bool], list[int]]:
    """Each token's text and whether a space follows it, and the token of each word."""
    texts = [document.leading_space] if document.leading_space else []
    spaces = [False] * len(texts)
    tokens = []
    for word, space in zip(document.words, spaces_of(document), strict=True):
        tokens.append(len(texts))
        texts.append(word)
        spaces.append(space.startswith(" "))
        # As spaCy's tokenizer has it: one space belongs to the word, and the rest is a token.
        if rest := space.removeprefix(" "):
            texts.append(rest)
            spaces.append(False)
    return texts, spaces, tokens


def _turns(doc: Doc, speakers: Sequence[str], tokens: Sequence[int]) -> Iterator[Span]:
    for speaker, group in groupby(range(len(speakers)), key=speakers.__getitem__):
        if speaker:
            words = list(group)
            yield Span(doc, tokens[words[0]], tokens[words[-1]] + 1, label=speaker)


def _stored_clusters(clusters: Sequence[Cluster], tokens: Sequence[int]) -> list[StoredCluster]:
    kept = [cluster for cluster in clusters if any(m.is_span for m in cluster.mentions)]
    positions = {cluster.id: position for position, cluster in enumerate(kept)}
    return [
        StoredCluster(
            spans=sorted(
                {(tokens[m.start], tokens[m.end - 1] + 1) for m in cluster.mentions if m.is_span}
            ),
            parts=[positions[part] for part in cluster.parts if part in positions],
            type=cluster.type,
        )
        for cluster in kept
    ]


def _plain_clusters(
    stored: Sequence[StoredCluster], words_before: Sequence[int]
) -> tuple[Cluster, ...]:
    mentions = {}
    for position, cluster in enumerate(stored):
        own = ((TYPE_ATTRIBUTE, cluster.type),) if cluster.type else ()
        spans = (
            Mention(words_before[a], words_before[b], attributes=own) for a, b in cluster.spans
        )
        # A span of nothing but whitespace mentions nothing.
        if kept := sorted(mention for mention in spans if mention.is_span):
            mentions[position] = tuple(kept)
    order = sorted(mentions, key=lambda position: mentions[position][0])
    ids = {position: str(number) for number, position in enumerate(order, 1)}
    return tuple(
        Cluster(ids[p], mentions[p], tuple(ids[part] for part in stored[p].parts if part in ids))
        for p in order
    )
