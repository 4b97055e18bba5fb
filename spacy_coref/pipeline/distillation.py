"""Distillation: a trained model that starts a smaller one off, and labels its raw text."""

import warnings
from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import replace

import torch
from spacy.tokens import Doc
from thinc.api import xp2torch
from thinc.types import Floats2d
from torch import Tensor

from spacy_coref.decoding.entity_decoder import make_entity_decoder
from spacy_coref.decoding.passage import Passage
from spacy_coref.document import CorefError
from spacy_coref.models.bridge import Bridge
from spacy_coref.models.contract import Labels, Outcome, Task, Trained
from spacy_coref.models.precision import choose_dtype, running_in
from spacy_coref.models.schemes import Scheme
from spacy_coref.models.span_ranker import get_encoder, get_head
from spacy_coref.nn.imitation import features, imitation_loss, start_from
from spacy_coref.nn.ranker_head import RankerHead
from spacy_coref.pipeline.predicting import clusters_of

# The tokens on which the student's first layers are fitted.
_SAMPLE_TOKENS = 16_000
# Of the loss on what the head reads from each token, beside the loss on mentions and links.
_IMITATION_WEIGHT = 3.0
_OTHER_SIZES = "The head's sizes differ from the teacher's."


class Distillation:
    """Stands in for the student's model in an update."""

    def __init__(self, trained: Trained, student: Trained, docs: Iterable[Doc]) -> None:
        """Give the student the head and the schemes of `trained`, its teacher, if they fit."""
        self._trained, self._head, self._student = trained, get_head(trained.model), student.model
        if not all(isinstance(get_head(t.model).ranker, RankerHead) for t in (trained, student)):
            raise CorefError("A teacher and its student must both be span rankers.")
        sample = _sample(docs)
        own, taught = (_word_vectors(model, sample) for model in (student, trained))
        # A failure would leave a head half copied.
        fitted, self._imitates = deepcopy(ranker := get_head(student.model).ranker), False
        try:
            start_from(fitted, self._head.ranker, own=own, taught=taught)
        except RuntimeError as error:
            if not student.schemes.known:
                raise CorefError(f"{_OTHER_SIZES} Copy its `head` block. ({error})") from None
            warnings.warn(f"{_OTHER_SIZES} It learns only from its labels.", stacklevel=1)
            return
        ranker.load_state_dict(fitted.state_dict())
        self._imitates = True
        if lost := [name for name in student.schemes.known if name not in trained.schemes.known]:
            warnings.warn(
                f"The teacher's head lacks {lost}, which the student loses.", stacklevel=1
            )
        student.schemes = deepcopy(trained.schemes)
        # What the two heads' biases differ by is not for the encoder to learn.
        mine, theirs = features(ranker.finder, own), self._features(taught)
        self._shift = (mine.mean(0) - theirs.mean(0)).detach()
        self._variance = theirs.var(0, correction=0).clamp(min=1e-4)

    def begin_update(self, tasks: list[Task]) -> tuple[Outcome, Callable]:
        docs, (encoder, head) = [task.doc for task in tasks], self._student.layers
        taught = get_encoder(self._trained.model).predict(docs)
        tasks = list(map(self._labelled, tasks, taught))
        if not self._imitates:
            return self._student.begin_update(tasks)
        own, backprop_encoder = encoder.begin_update(docs)
        outcome, backprop_head = head.begin_update((tasks, own))
        bridge = Bridge(own, get_head(self._student).device, is_train=True)
        bridge.loss = loss = self._imitation_loss(docs, bridge.vectors, taught)

        def backprop(weight: float) -> None:
            gradients = zip(backprop_head(weight), bridge.backprop(weight, head.ops), strict=True)
            backprop_encoder([a + b for a, b in gradients])

        return Outcome(loss=outcome.loss + loss.item()), backprop

    def _labelled(self, task: Task, vectors: Floats2d) -> Task:
        """A task in which nothing was judged gets the teacher's clusters."""
        assert task.labels
        if not len(task.doc) or task.labels.complete or task.labels.mentions:
            return task
        known = self._trained.schemes.known
        # An example with no annotation at all names no scheme, and gets the first.
        if (name := task.scheme.name or next(iter(known))) not in known:
            raise CorefError(f"Give raw text one of the teacher's schemes: {list(known)}.")
        head, scheme = self._trained.model.get_ref("head"), known[name]
        [ranking] = head.predict(([Task(task.doc, scheme)], [vectors])).rankings
        choices, _ = make_entity_decoder().start().read(Passage(task.doc, ranking, may_cross=False))
        # Lone mentions stay under every scheme, as they do in an excerpt of gold data.
        clusters = clusters_of(choices, Scheme("", scheme.row, singletons=True), 0)
        mentions = {span: n for n, cluster in enumerate(clusters) for span in cluster.spans}
        parts = {n: cluster.parts for n, cluster in enumerate(clusters) if cluster.parts}
        types = {n: cluster.type for n, cluster in enumerate(clusters) if cluster.type}
        return replace(task, labels=Labels(mentions, parts, complete=True, types=types))

    def _imitation_loss(self, docs: list[Doc], own: Tensor, taught: list[Floats2d]) -> Tensor:
        head, is_word = get_head(self._student), _is_word(docs)
        theirs = torch.cat([self._features(xp2torch(array)) for array in taught if len(array)])
        with running_in(choose_dtype(head.precision, head.device), head.device):
            mine = features(head.ranker.finder, own[is_word])
        loss = imitation_loss(mine, theirs[is_word] + self._shift, variance=self._variance)
        return _IMITATION_WEIGHT * loss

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
    return vectors[_is_word(docs)]


def _is_word(docs: list[Doc]) -> list[bool]:
    return [not token.is_space for doc in docs for token in doc]
