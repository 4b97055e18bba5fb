"""What names do for search: `python benchmarks/retrieval.py xquad.en.json [--model NAME]`.

An article's paragraphs are one document, which is cut into sentences or into paragraphs. A question
is searched for among the chunks of all articles, and a hit is the chunk in which its answer starts.
Every second article is kept for trying ideas out, with `--tuning`. The others are reported.
The 95% intervals are those of the gain over raw text, from a bootstrap over articles.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import spacy
import torch
import typer
from transformers import AutoModel, AutoTokenizer

from spacy_coref.batch.texts import read_record
from spacy_coref.integrations.chunking import NAMES_KEY, Chunk, Chunker
from spacy_coref.metrics.resampling import Resampling

EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
K1, B = 1.5, 0.75

SENTENCIZER = spacy.blank("en")
SENTENCIZER.add_pipe("sentencizer")
UNITS: dict[str, Callable[[str], list[str]]] = {
    "Sentences": lambda text: [
        sentence.text for part in text.split("\n\n") for sentence in SENTENCIZER(part).sents
    ],
    "Paragraphs": lambda text: text.split("\n\n"),
}


@dataclass(frozen=True)
class Article:
    title: str
    text: str
    questions: list[tuple[str, int]]  # each with where its answer starts


@dataclass(frozen=True)
class Entry:
    text: str  # as it is indexed
    article: int
    place: tuple[int, int]


def read_articles(path: Path) -> Iterator[Article]:
    for article in json.loads(path.read_text("utf-8"))["data"]:
        text, questions = "", []
        for paragraph in article["paragraphs"]:
            for one in paragraph["qas"]:
                questions.append((one["question"], len(text) + one["answers"][0]["answer_start"]))
            text += paragraph["context"] + "\n\n"
        yield Article(article["title"].replace("_", " "), text.rstrip(), questions)


def as_metadata(chunk: Chunk) -> str:
    """What LlamaIndex embeds."""
    names = chunk.metadata.get(NAMES_KEY)
    return f"{NAMES_KEY}: {names}\n\n{chunk.text}" if names else chunk.text


def make_indexes(articles: Sequence[Article], model: str) -> dict[str, dict[str, list[Entry]]]:
    """By unit, and then by what is done to the chunks. The model reads each article once."""
    indexes: dict[str, dict[str, list[Entry]]] = {unit: defaultdict(list) for unit in UNITS}
    naming, rewriting = Chunker(model), Chunker(model, rewrite=True)
    nlp = naming.load().nlp
    for number, article in enumerate(articles):
        source = read_record({"text": article.text}, "text", article.title, "none")
        doc, title = nlp(article.text), f"{article.title}\n\n"
        for unit, cut in UNITS.items():

            def split(text: str, cut: Callable = cut) -> list[tuple[None, str]]:
                return [(None, piece) for piece in cut(text) if piece.strip()]

            named = list(naming.chunks(source, doc, split))
            for method, texts in {
                "Raw text": [(c, c.text) for c in named],
                "Title in front": [(c, title + c.text) for c in named],
                "Rewritten": [(c, c.text) for c in rewriting.chunks(source, doc, split)],
                "Names added": [(c, c.named_text) for c in named],
                "Names as metadata": [(c, as_metadata(c)) for c in named],
                "Title and names": [(c, title + c.named_text) for c in named],
            }.items():
                indexes[unit][method] += [Entry(text, number, c.place) for c, text in texts]
    return indexes


def bm25(questions: Sequence[str], texts: Sequence[str]) -> np.ndarray:
    """With Lucene's IDF, on lower-case words. returns: (n_questions, n_texts)"""
    counts = [Counter(re.findall(r"\w+", text.lower())) for text in texts]
    lengths = np.array([own.total() for own in counts])
    damping = K1 * (1 - B + B * lengths / lengths.mean())
    asked = [re.findall(r"\w+", question.lower()) for question in questions]
    weights = {}
    for word in {word for words in asked for word in words}:
        uses = np.array([own.get(word, 0) for own in counts])
        n_with = np.count_nonzero(uses)
        idf = np.log(1 + (len(texts) - n_with + 0.5) / (n_with + 0.5))
        weights[word] = idf * uses * (K1 + 1) / (uses + damping)
    return np.array([sum(weights[word] for word in words) for words in asked])


class Embedder:
    """Cosines of mean-pooled vectors. A text that several indexes have is embedded once."""

    def __init__(self) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(EMBEDDER)
        self._model = AutoModel.from_pretrained(EMBEDDER)
        self._vectors: dict[str, np.ndarray] = {}

    def __call__(self, questions: Sequence[str], texts: Sequence[str]) -> np.ndarray:
        return self._embed(questions) @ self._embed(texts).T

    @torch.inference_mode()
    def _embed(self, texts: Sequence[str]) -> np.ndarray:
        new = sorted({*texts} - self._vectors.keys(), key=lambda text: (len(text), text))
        for start in range(0, len(new), 16):
            batch = new[start : start + 16]
            # The model's own limit, as its users have it.
            pieces = self._tokenizer(
                batch, padding=True, truncation=True, max_length=256, return_tensors="pt"
            )
            states = self._model(**pieces).last_hidden_state * pieces["attention_mask"][..., None]
            vectors = torch.nn.functional.normalize(states.sum(dim=1)).numpy()
            self._vectors.update(zip(batch, vectors, strict=True))
        return np.stack([self._vectors[text] for text in texts])


def count_hits(articles: Sequence[Article], index: list[Entry], search: Callable) -> np.ndarray:
    """For each article, the questions whose best chunk has the answer."""
    asked = [(n, *one) for n, article in enumerate(articles) for one in article.questions]
    scores = search([question for _, question, _ in asked], [entry.text for entry in index])
    hits = np.zeros(len(articles))
    for (number, _, answer), best in zip(asked, scores.argmax(axis=1), strict=True):
        hits[number] += index[best].article == number and answer in range(*index[best].place)
    return hits


def main(xquad: Path, model: str = "en_coref_base", tuning: bool = False) -> None:
    articles = list(read_articles(xquad))[0 if tuning else 1 :: 2]
    sizes = np.array([len(article.questions) for article in articles])
    searches = {"BM25": bm25, "MiniLM": Embedder()}
    for unit, indexes in make_indexes(articles, model).items():
        raw = indexes["Raw text"]
        pairs = zip(raw, indexes["Names added"], strict=True)
        added = [len(named.text) - len(own.text) for own, named in pairs if named != own]
        print(
            f"\n{unit}: {len(added)} of {len(raw)} get names, which add a median of "
            f"{np.median(added):.0f} characters and at most {max(added)}. "
            f"Recall at 1 of {sizes.sum():,} questions:"
        )
        baselines = {name: count_hits(articles, raw, search) for name, search in searches.items()}
        for method, index in indexes.items():
            cells = []
            for name, search in searches.items():
                hits = count_hits(articles, index, search)
                counts = np.stack([hits - baselines[name], sizes], axis=1)
                low, high = Resampling().intervals(counts, lambda n: {"": 100 * n[0] / n[1]})[""]
                recall, gain = 100 * np.array([hits.sum(), counts[:, 0].sum()]) / sizes.sum()
                cells.append(f"{name} {recall:.1f}, {gain:+.1f} ({low:+.1f} to {high:+.1f})")
            print(f"{method:17}", *cells, sep=" | ")


if __name__ == "__main__":
    typer.run(main)
