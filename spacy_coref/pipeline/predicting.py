"""From Docs to their clusters: short ones in batches, and long ones segment by segment."""

import threading
from collections.abc import Callable, Iterator, Sequence

from spacy.tokens import Doc

from spacy_coref.annotations.clusters import StoredCluster
from spacy_coref.annotations.context import get_given_mentions, get_requested_scheme
from spacy_coref.annotations.prose import read_prose
from spacy_coref.annotations.prose_clusters import prediction_to_prose, prediction_to_source
from spacy_coref.annotations.quotations import Prediction
from spacy_coref.decoding.clusters import Choices, make_clusters, select_clusters
from spacy_coref.decoding.passage import Passage
from spacy_coref.decoding.speakers import attribute
from spacy_coref.document import MAX_CHARACTERS, CorefError
from spacy_coref.models.contract import Task, Trained
from spacy_coref.models.schemes import Scheme
from spacy_coref.models.span_ranker import listens, suits_lanes
from spacy_coref.pipeline.long.reader import Reader
from spacy_coref.pipeline.long_runs import check_token_lengths
from spacy_coref.pipeline.settings import Settings
from spacy_coref.runtime.lanes import map_in_lanes

# Tokens that go through the model together, however many Docs spaCy hands over.
_BATCH_TOKENS = 1024


def predict_clusters(
    trained: Trained,
    docs: Sequence[Doc],
    settings: Settings,
    on_progress: Callable[[float], None] | None = None,
) -> Iterator[Prediction]:
    proses = [read_prose(doc, filter(None, [settings.mentions_key])) for doc in docs]
    # A listener has vectors only for the Doc that its transformer saw, markup and all.
    sees_markup = listens(trained.model)
    read = [p.doc if p and not sees_markup else doc for doc, p in zip(docs, proses, strict=True)]
    chosen = choose(trained, read, settings, on_progress)
    for doc, prose, (scheme, choices) in zip(read, proses, chosen, strict=True):
        found = prediction_of(doc, choices, scheme, settings.threshold)
        if prose and sees_markup:
            found = prediction_to_prose(prose, found)
        yield prediction_to_source(prose, found, singletons=scheme.singletons) if prose else found


def prediction_of(doc: Doc, choices: Choices, scheme: Scheme, threshold: float) -> Prediction:
    found = make_clusters(choices, calibration=scheme.calibration, threshold=threshold)
    listed = select_clusters(found, choices.stands_alone & scheme.singletons)
    quotations = attribute(doc, choices, found, listed, threshold=threshold)
    return Prediction(listed.values(), list(quotations))


def clusters_of(choices: Choices, scheme: Scheme, threshold: float) -> list[StoredCluster]:
    found = make_clusters(choices, calibration=scheme.calibration, threshold=threshold)
    return list(select_clusters(found, choices.stands_alone & scheme.singletons).values())


def choose(
    trained: Trained,
    docs: Sequence[Doc],
    settings: Settings,
    on_progress: Callable[[float], None] | None = None,
) -> list[tuple[Scheme, Choices]]:
    key = settings.mentions_key
    # A listener has vectors only for the Doc that its transformer saw, so that stays whole.
    limit = MAX_CHARACTERS if listens(trained.model) else settings.segment_length
    schemes = [trained.schemes.get(get_requested_scheme(doc) or settings.scheme) for doc in docs]
    advance = _tally(on_progress, sum(len(doc) for doc in docs if len(doc) > limit))

    def run(batch: list[int]) -> dict[int, Choices]:
        if len(doc := docs[batch[0]]) > limit:
            reader = Reader(trained.model, schemes[batch[0]], settings)
            return {batch[0]: reader.read(doc, advance)[0]}
        tasks = [
            Task(docs[i], schemes[i], None if key is None else get_given_mentions(docs[i], key))
            for i in batch
        ]
        found = {}
        for i, ranking in zip(batch, trained.model.predict(tasks).rankings, strict=True):
            passage = Passage(docs[i], ranking, may_cross=key is not None)
            found[i], _ = settings.decoder.start().read(passage)
        return found

    batches = list(_batches(docs, limit))
    found = map_in_lanes(run, batches) if suits_lanes(trained.model) else map(run, batches)
    choices = {i: own for part in found for i, own in part.items()}
    return [(scheme, choices.get(i) or Choices.empty()) for i, scheme in enumerate(schemes)]


def _tally(on_progress: Callable[[float], None] | None, total: int) -> Callable[[int], None]:
    """Adds up the tokens that all lanes have read, so that the reported share only rises."""
    lock, done = threading.Lock(), 0

    def advance(n_tokens: int) -> None:
        nonlocal done
        with lock:
            done += n_tokens
            if on_progress:
                on_progress(done / total)

    return advance


def _batches(docs: Sequence[Doc], limit: int) -> Iterator[list[int]]:
    """Indices of Docs of similar length. One of more than `limit` tokens is a batch of its own."""
    batch: list[int] = []
    n_tokens = 0
    # Not every encoder can take an empty Doc.
    for i in sorted((i for i, doc in enumerate(docs) if len(doc)), key=lambda i: -len(docs[i])):
        doc = docs[i]
        if (n_characters := doc[-1].idx + len(doc[-1])) > MAX_CHARACTERS:
            raise CorefError(
                f"The text is longer than the limit of {MAX_CHARACTERS:,} characters. "
                "Give it to the component's stream() in parts."
            )
        check_token_lengths(doc)
        # A few very long tokens cost as much as many ordinary ones.
        size = _BATCH_TOKENS + 1 if len(doc) > limit else max(len(doc), n_characters // 100)
        if batch and n_tokens + size > _BATCH_TOKENS:
            yield batch
            batch, n_tokens = [], 0
        batch.append(i)
        n_tokens += size
    if batch:
        yield batch
