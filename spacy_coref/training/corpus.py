"""Corpus readers. spaCy's own loses `doc.spans` when it cuts a document, and hides speakers."""

import math
import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from spacy.language import Language
from spacy.training import Example

from spacy_coref.annotations.context import DocInfo, request_scheme, set_info
from spacy_coref.annotations.docbin import read_docbin
from spacy_coref.annotations.documents import to_doc
from spacy_coref.document import DEFAULT_SCHEME, CorefError, Document
from spacy_coref.formats.schemes import singleton_schemes
from spacy_coref.pipeline.component import NeuralCoref, find_component
from spacy_coref.training.augment import retelling
from spacy_coref.training.excerpts import cover, places_to_cut, select_words, snippets

Reader = Callable[[Language], Iterable[Example]]
# One text, under each scheme that it is annotated in.
Versions = list[Document]
Augmenter = Callable[[Versions, random.Random], Versions]

# Short texts come in runs, because the encoder is slow on one at a time.
_SHORT_WORDS, _RUN = 150, 8


def make_corpus(path: Path | None, gold_tokens: bool = False) -> Reader:
    """spacy_coref.Corpus.v1: whole documents, in order, each resolved under its own scheme."""

    def read(nlp: Language) -> Iterator[Example]:
        for document in _read(path):
            example = make_example(nlp, document, raw=not gold_tokens)
            request_scheme(example.predicted, document.scheme or DEFAULT_SCHEME)
            yield example

    return read


def make_excerpts(
    path: Path | None,
    seed: int = 0,
    max_words: int = 700,
    long_words: int = 2400,
    long_share: float = 0.35,
    snippet_share: float = 0.12,
    raw_share: float = 0.6,
    genre_rates: dict[str, float] | None = None,
    augmenter: Callable | None = None,
) -> Reader:
    """spacy_coref.Excerpts.v1: a shuffled epoch at each call, cut and altered afresh."""
    lengths = (max_words, long_words, long_share, snippet_share)
    return _Excerpts(path, random.Random(seed), *lengths, raw_share, genre_rates or {}, augmenter)


def make_example(
    nlp: Language, document: Document, *, raw: bool, singletons: bool | None = None
) -> Example:
    """If not `raw`, the model sees the corpus's tokens, sentences and speakers."""
    prefix = find_component(nlp).settings.span_cluster_prefix
    reference = to_doc(document, nlp.vocab, prefix=prefix)
    info = DocInfo(document.name, document.genre, document.scheme, document.partial, singletons)
    set_info(reference, info)
    if raw:
        return Example(nlp.tokenizer(reference.text), reference)
    return Example(to_doc(replace(document, clusters=()), nlp.vocab), reference)


@dataclass
class _Excerpts:
    path: Path | None
    rng: random.Random
    max_words: int
    long_words: int
    long_share: float
    snippet_share: float
    raw_share: float
    genre_rates: Mapping[str, float] = field(default_factory=dict)
    augmenter: Augmenter | None = None

    def __call__(self, nlp: Language) -> Iterator[Example]:
        _refuse_other_learners(nlp)
        for versions in self._shuffled([part for text in self._texts for part in self._cut(text)]):
            raw = self.rng.random() < self.raw_share
            hide_speakers = self.rng.random() < 1 / 3
            for document in self.augmenter(versions, self.rng) if self.augmenter else versions:
                shown = replace(document, speakers=None) if hide_speakers else document
                singletons = document.scheme in self._singleton_schemes
                yield make_example(nlp, shown, raw=raw, singletons=singletons)

    @cached_property
    def _texts(self) -> list[Versions]:
        by_words = defaultdict(list)
        for document in _read(self.path):
            if document.words:
                by_words[document.words].append(document)
        return list(by_words.values())

    @cached_property
    def _singleton_schemes(self) -> set[str | None]:
        # A retold sentence is cut from a longer text, in which its lone mentions had company.
        documents = (d for versions in self._texts for d in versions if d.genre != retelling.GENRE)
        return singleton_schemes(documents)

    def _cut(self, versions: Versions) -> Iterator[Versions]:
        rate = self.genre_rates.get(versions[0].genre or "", 1)
        for _ in range(math.ceil(rate - self.rng.random())):
            cuts = places_to_cut(versions)
            size = self.long_words if self.rng.random() < self.long_share else self.max_words
            parts = list(cover(cuts, max_words=size, rng=self.rng))
            if not versions[0].partial:
                parts += snippets(cuts, share=self.snippet_share, rng=self.rng)
            for part in parts:
                yield [select_words(document, part) for document in versions]

    def _shuffled(self, parts: list[Versions]) -> list[Versions]:
        self.rng.shuffle(parts)
        short = [part for part in parts if len(part[0].words) < _SHORT_WORDS]
        runs = [short[start : start + _RUN] for start in range(0, len(short), _RUN)]
        runs += [[part] for part in parts if len(part[0].words) >= _SHORT_WORDS]
        self.rng.shuffle(runs)
        # spaCy initialises on the first 100 examples, which should show every scheme.
        firsts = {d.scheme: i for i, run in enumerate(runs) for part in run for d in part}
        order = sorted(range(len(runs)), key=lambda i: i not in firsts.values())
        return [part for i in order for part in runs[i]]


def _read(path: Path | None) -> list[Document]:
    if path is None:
        raise CorefError("No corpus is given. Pass --paths.train and --paths.dev.")
    documents = list(read_docbin(path))
    if not any(document.words for document in documents):
        raise CorefError(f"{path} holds no text. Write a corpus there with `convert`.")
    return [replace(document, scheme=document.scheme or DEFAULT_SCHEME) for document in documents]


def _refuse_other_learners(nlp: Language) -> None:
    frozen = nlp.config["training"].get("frozen_components", ())
    for name, component in nlp.pipeline:
        learns_labels = getattr(component, "is_trainable", False) and not hasattr(
            component, "listeners"
        )
        if learns_labels and name not in frozen and not isinstance(component, NeuralCoref):
            raise CorefError(
                f"spacy_coref.Excerpts.v1 keeps only coreference, so {name!r} would learn nothing. "
                "Freeze it, or read both corpora with spacy.Corpus.v1 and max_length = 0."
            )
