"""Training the part scorer alone. The rest of the model reads each text once and is kept."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import torch
from spacy.training import Example
from spacy.training.batchers import minibatch_by_words
from torch import Tensor

from spacy_coref.document import CorefError
from spacy_coref.models.bridge import Bridge
from spacy_coref.models.contract import Trained
from spacy_coref.models.packing import Pack
from spacy_coref.models.span_ranker import get_encoder, get_head
from spacy_coref.nn.loss import label_spans
from spacy_coref.nn.part_scorer import PartScorer
from spacy_coref.nn.stages import Antecedents, Mentions
from spacy_coref.pipeline.component import NeuralCoref
from spacy_coref.pipeline.learning import training_tasks

_BATCH_WORDS = 300
_LEARN_RATE, _WEIGHT_DECAY = 0.001, 0.1


@dataclass(frozen=True)
class Reading:
    """What the ranker found in a batch, and the right answers."""

    mentions: Mentions
    antecedents: Antecedents
    labels: Tensor
    parts: Tensor
    types: Tensor


@torch.no_grad()
def read_examples(component: NeuralCoref, examples: Iterable[Example]) -> Iterator[Reading]:
    trained, prefix = component.trained, component.settings.span_cluster_prefix
    head, encoder = get_head(trained.model), get_encoder(trained.model)
    finder = head.ranker.finder
    for batch in minibatch_by_words(examples, _BATCH_WORDS):
        tasks = training_tasks(trained, batch, prefix, Counter())
        pack = Pack(tasks, head.device, finder.genre_rows)
        arrays = encoder.predict([task.doc for task in tasks])
        found = head.ranker(Bridge(arrays, head.device, False).words(pack), pack.tokens)
        gold = pack.gold(max_width=finder.max_span_width)
        mentions, antecedents = found.mentions, found.antecedents
        labels = label_spans(mentions.spans, mentions.documents, gold)
        yield Reading(mentions, antecedents, labels, gold.parts, gold.types[labels.clamp(min=0)])


def fit_parts(trained: Trained, readings: Sequence[Reading], *, n_epochs: int, seed: int) -> None:
    """Give the model a new part scorer."""
    if not any(len(reading.parts) for reading in readings):
        raise CorefError("The corpus has no split antecedent, so there is nothing to learn.")
    torch.manual_seed(seed)
    head, rng = get_head(trained.model), random.Random(seed)
    scorer = PartScorer(mention_width=readings[0].mentions.vectors.shape[1]).to(head.device)
    optimizer = torch.optim.AdamW(scorer.parameters(), _LEARN_RATE, weight_decay=_WEIGHT_DECAY)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, n_epochs * len(readings))
    for _ in range(n_epochs):
        for one in rng.sample(readings, len(readings)):
            optimizer.zero_grad()
            scorer.learn(one.mentions, one.antecedents, one.labels, one.parts).backward()
            torch.nn.utils.clip_grad_norm_(scorer.parameters(), 5.0)
            optimizer.step()
            schedule.step()
    head.ranker.parts = scorer
