"""From Docs to their clusters: short ones in batches, and long ones segment by segment."""

from collections.abc import Callable, Iterable, Iterator

from spacy.tokens import Doc

from spacy_coref.annotations.clusters import StoredCluster
from spacy_coref.annotations.context import get_given_mentions, get_requested_scheme
from spacy_coref.decoding.clusters import Choices, make_clusters
from spacy_coref.decoding.passage import Passage
from spacy_coref.decoding.tracker import Tracker
from spacy_coref.document import MAX_CHARACTERS, CorefError
from spacy_coref.models.contract import Ranking, Task
from spacy_coref.models.ranker import listens
from spacy_coref.pipeline.reader import Reader
from spacy_coref.pipeline.schemes import Scheme
from spacy_coref.pipeline.settings import Settings
from spacy_coref.pipeline.storage import Trained

# Tokens that go through the model together, however many Docs spaCy hands over.
_BATCH_TOKENS = 4096


def predict_clusters(
    trained: Trained,
    docs: Iterable[Doc],
    settings: Settings,
    on_progress: Callable[[float], None] | None = None,
) -> Iterator[list[StoredCluster]]:
    for scheme, choices in choose(trained, docs, settings, on_progress):
        found = make_clusters(choices, calibration=scheme.calibration, threshold=settings.threshold)
        yield [
            cluster
            for first, cluster in found.items()
            if len(cluster.spans) > 1 or (scheme.singletons and choices.stands_alone[first])
        ]


def choose(
    trained: Trained,
    docs: Iterable[Doc],
    settings: Settings,
    on_progress: Callable[[float], None] | None = None,
) -> Iterator[tuple[Scheme, Choices]]:
    key = settings.mentions_key
    # A listener has vectors only for the Doc that its transformer saw, so that stays whole.
    limit = MAX_CHARACTERS if listens(trained.model) else settings.segment_length
    for batch in _batches(docs, limit):
        schemes = [trained.schemes.get(get_requested_scheme(d) or settings.scheme) for d in batch]
        if len(batch[0]) > limit:
            reader = Reader(trained.model, schemes[0], settings, batch[0].lang_)
            yield schemes[0], reader.read(batch[0], on_progress)[0]
            continue
        tasks = [
            Task(doc, scheme.row, None if key is None else get_given_mentions(doc, key))
            for doc, scheme in zip(batch, schemes, strict=True)
        ]
        # Not every encoder can take an empty Doc.
        tasks = [task for task in tasks if len(task.doc)]
        rankings = iter(trained.model.predict(tasks).rankings if tasks else ())
        for doc, scheme in zip(batch, schemes, strict=True):
            ranking = next(rankings) if len(doc) else Ranking.empty()
            yield scheme, Tracker().read(Passage(doc, ranking, may_cross=key is not None))[0]


def _batches(docs: Iterable[Doc], limit: int) -> Iterator[list[Doc]]:
    """A Doc of more than `limit` tokens is a batch of its own."""
    batch: list[Doc] = []
    n_tokens = 0
    for doc in docs:
        if len(doc) and doc[-1].idx + len(doc[-1]) > MAX_CHARACTERS:
            raise CorefError(
                f"The text is longer than the limit of {MAX_CHARACTERS:,} characters. "
                "Give it to the component's stream() in parts."
            )
        size = _BATCH_TOKENS + 1 if len(doc) > limit else len(doc)
        if batch and n_tokens + size > _BATCH_TOKENS:
            yield batch
            batch, n_tokens = [], 0
        batch.append(doc)
        n_tokens += size
    if batch:
        yield batch
