"""From Docs to their clusters, in batches of bounded size."""

from collections.abc import Iterable, Iterator

from spacy.tokens import Doc

from spacy_coref.annotations.clusters import StoredCluster
from spacy_coref.annotations.context import get_given_mentions, get_requested_scheme
from spacy_coref.models.contract import Ranking, Task
from spacy_coref.pipeline.decoding import choose_antecedents, make_clusters
from spacy_coref.pipeline.settings import Settings
from spacy_coref.pipeline.storage import Trained

# Tokens that go through the model together, however many Docs spaCy hands over.
_BATCH_TOKENS = 4096


def predict_clusters(
    trained: Trained, docs: Iterable[Doc], settings: Settings
) -> Iterator[list[StoredCluster]]:
    key = settings.mentions_key
    for batch in _batches(docs):
        schemes = [trained.schemes.get(get_requested_scheme(d) or settings.scheme) for d in batch]
        tasks = [
            Task(doc, scheme.row, None if key is None else get_given_mentions(doc, key))
            for doc, scheme in zip(batch, schemes, strict=True)
        ]
        # Not every encoder can take an empty Doc.
        tasks = [task for task in tasks if len(task.doc)]
        rankings = iter(trained.model.predict(tasks).rankings if tasks else ())
        for doc, scheme in zip(batch, schemes, strict=True):
            ranking = next(rankings) if len(doc) else Ranking.empty()
            yield make_clusters(
                ranking.spans,
                choose_antecedents(ranking, may_cross=key is not None),
                singletons=scheme.singletons,
                calibration=scheme.calibration,
                threshold=settings.threshold,
            )


def _batches(docs: Iterable[Doc]) -> Iterator[list[Doc]]:
    batch: list[Doc] = []
    n_tokens = 0
    for doc in docs:
        if batch and n_tokens + len(doc) > _BATCH_TOKENS:
            yield batch
            batch, n_tokens = [], 0
        batch.append(doc)
        n_tokens += len(doc)
    if batch:
        yield batch
