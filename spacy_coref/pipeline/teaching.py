"""Distillation: a trained model that starts a smaller one off, and labels its raw text."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import replace

import torch
from spacy.tokens import Doc
from thinc.api import xp2torch
from torch import Tensor

from spacy_coref.decoding.entity_decoder import make_entity_decoder
from spacy_coref.decoding.passage import Passage
from spacy_coref.document import CorefError
from spacy_coref.models.contract import Hints, Task
from spacy_coref.models.precision import choose_dtype, running_in
from spacy_coref.models.schemes import Scheme
from spacy_coref.models.span_ranker import get_encoder, get_head
from spacy_coref.nn.coref_head import SpanRanker
from spacy_coref.nn.imitation import features, start_from
from spacy_coref.pipeline.predicting import clusters_of
from spacy_coref.storage.model_files import Trained

# The tokens on which the student's first layers are fitted.
_SAMPLE_TOKENS = 16_000


class Teacher:
    def __init__(self, trained: Trained, student: Trained, docs: Iterable[Doc]) -> None:
        """Give the student this model's head and schemes."""
        self._trained, self._head = trained, get_head(trained.model)
        if not all(isinstance(get_head(t.model).ranker, SpanRanker) for t in (trained, student)):
            raise CorefError("A teacher and its student must both be span rankers.")
        sample = _sample(docs)
        own, taught = (_word_vectors(model, sample) for model in (student, trained))
        try:
            start_from(get_head(student.model).ranker, self._head.ranker, own=own, taught=taught)
        except RuntimeError as error:
            raise CorefError(
                f"The head's sizes differ from the teacher's. Copy its `head` block. ({error})"
            ) from None
        student.schemes = deepcopy(trained.schemes)
        # What the two heads' biases differ by is not for the encoder to learn.
        mine, theirs = features(get_head(student.model).ranker.finder, own), self._features(taught)
        self._shift = (mine.mean(0) - theirs.mean(0)).detach()
        self._variance = theirs.var(0, correction=0).clamp(min=1e-4)

    def instruct(self, tasks: Sequence[Task]) -> list[Task]:
        """Each task with hints. One in which nothing was judged gets the teacher's clusters too."""
        model, instructed = self._trained.model, []
        arrays = get_encoder(model).predict([task.doc for task in tasks])
        for task, array in zip(tasks, arrays, strict=True):
            if len(task.doc) and not task.complete and not task.gold:
                [ranking] = model.get_ref("head").predict(([task], [array])).rankings
                choices = (
                    make_entity_decoder()
                    .start()
                    .read(Passage(task.doc, ranking, may_cross=False))[0]
                )
                if task.scheme >= len(known := self._trained.schemes.known):
                    raise CorefError(f"Give raw text one of the teacher's schemes: {list(known)}.")
                # Lone mentions stay under every scheme, as they do in an excerpt of gold data.
                clusters = clusters_of(choices, Scheme("", task.scheme, singletons=True), 0)
                gold = {span: n for n, cluster in enumerate(clusters) for span in cluster.spans}
                parts = {n: cluster.parts for n, cluster in enumerate(clusters) if cluster.parts}
                task = replace(task, gold=gold, complete=True, gold_parts=parts)
            taught = self._features(xp2torch(array)) + self._shift
            instructed.append(replace(task, hints=Hints(taught, self._variance)))
        return instructed

    @torch.no_grad()
    def _features(self, vectors: Tensor) -> Tensor:
        with running_in(choose_dtype(self._head.precision, vectors.device), vectors.device):
            return features(self._head.ranker.finder, vectors)


def _sample(docs: Iterable[Doc]) -> list[Doc]:
    by_text: dict[str, Doc] = {}
    for doc in docs:
        by_text[doc.text] = doc
        if sum(map(len, by_text.values())) > _SAMPLE_TOKENS:
            break
    return list(by_text.values())


def _word_vectors(trained: Trained, docs: list[Doc]) -> Tensor:
    vectors = torch.cat([xp2torch(array) for array in get_encoder(trained.model).predict(docs)])
    return vectors[[not token.is_space for doc in docs for token in doc]]
