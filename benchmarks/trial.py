"""One model on one corpus, read as raw text."""

import time
from dataclasses import dataclass
from pathlib import Path

import spacy
from spacy.training import Example

from spacy_coref.annotations.clusters import DEFAULT_PREFIX
from spacy_coref.annotations.docbin import read_docbin
from spacy_coref.annotations.documents import to_document
from spacy_coref.metrics.reports import Rules, ScoredCorpus
from spacy_coref.metrics.resampling import Resampling
from spacy_coref.metrics.tokenization import on_words_of
from spacy_coref.models.contract import Task, Trained
from spacy_coref.pipeline.gold import Annotation, read_annotation
from spacy_coref.training.corpus import make_corpus


@dataclass
class Trial:
    trained: Trained
    examples: list[Example]
    score: str
    speed: float  # words a second of processor time

    @classmethod
    def run(cls, model: str, corpus: str) -> "Trial":
        nlp = spacy.blank("en")
        component = nlp.add_pipe("neural_coref", config={"pretrained": model})
        examples = list(make_corpus(Path(corpus))(nlp))
        nlp(examples[0].predicted[:200].text)  # so that compiling is not timed
        started = time.process_time()
        docs = list(nlp.pipe(example.predicted for example in examples))
        speed = sum(map(len, docs)) / (time.process_time() - started)

        keys = read_docbin(Path(corpus))
        pairs = [(k, on_words_of(k, to_document(d))) for k, d in zip(keys, docs, strict=True)]
        report = ScoredCorpus.of(pairs, Rules()).report(Resampling(), intervals=True)
        low, high = report["intervals"]["conll"]
        score = f"CoNLL F1 {report['conll']:.1%} ({low:.1%} to {high:.1%})"
        return cls(component.trained, examples, score, speed)


def task_and_gold(trained: Trained, example: Example) -> tuple[Task, Annotation]:
    gold = read_annotation(example, DEFAULT_PREFIX)
    return Task(example.predicted, trained.schemes.get(gold.scheme)), gold
