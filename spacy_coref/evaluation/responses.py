"""A model's response to an annotated corpus, on the corpus's own words and so ready to score."""

import warnings
from collections.abc import Sequence
from dataclasses import replace

from spacy_coref.document import Cluster, CorefError, Document, Mention
from spacy_coref.evaluation.predictor import Predictor, Request
from spacy_coref.formats.schemes import singleton_schemes
from spacy_coref.formats.spacing import text_of, word_offsets
from spacy_coref.metrics.tokenization import CutMention, can_move, on_words_of

Characters = tuple[int, int]


def respond(
    predictor: Predictor, keys: Sequence[Document], *, gold_tokens: bool = False
) -> list[Document]:
    """A response for each key. Without `gold_tokens` the model sees nothing but the text."""
    with_singletons = singleton_schemes(keys)
    requests = [
        Request(k.name, k if gold_tokens else text_of(k), k.scheme, k.scheme in with_singletons)
        for k in keys
    ]
    responses = []
    for key, prediction in zip(keys, predictor.predict(requests), strict=True):
        if not can_move(prediction, key):
            raise CorefError(
                f"{predictor.model} changed the text of {key.name!r}, so its mentions cannot be "
                "placed. Give it the corpus's own tokens, with --gold-tokens."
            )
        responses.append(on_words_of(key, prediction))
    return responses


def character_clusters(document: Document) -> list[list[Characters]]:
    offsets = word_offsets(document)
    return [
        [(offsets[mention.start][0], offsets[mention.end - 1][1]) for mention in cluster.mentions]
        for cluster in document.clusters
    ]


def on_whole_words(responses: Sequence[Document]) -> list[Document]:
    """The responses as a file can hold them: a mention that cuts a word takes all of it."""
    mentions = (m for response in responses for c in response.clusters for m in c.mentions)
    if n_cut := sum(isinstance(mention, CutMention) for mention in mentions):
        warnings.warn(
            f"{n_cut} predicted mention(s) start or end inside a token of the corpus. They are "
            "scored as wrong, but saved as whole tokens, so the saved file may score differently.",
            stacklevel=2,
        )
    return [replace(response, clusters=_widened(response.clusters)) for response in responses]


def _widened(clusters: Sequence[Cluster]) -> tuple[Cluster, ...]:
    """Two mentions may become one, which stays in the first of their clusters."""
    seen: set[Mention] = set()
    kept = []
    for cluster in clusters:
        if mentions := {Mention(m.start, m.end) for m in cluster.mentions} - seen:
            seen |= mentions
            kept.append(replace(cluster, mentions=tuple(sorted(mentions))))
    ids = {cluster.id for cluster in kept}
    return tuple(replace(c, parts=tuple(part for part in c.parts if part in ids)) for c in kept)
