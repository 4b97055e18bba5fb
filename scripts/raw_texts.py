"""The unannotated texts that the workflows learn from."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import srsly

from spacy_coref.document import Document
from spacy_coref.formats.markup.layout import read_layout
from spacy_coref.formats.spacing import text_of
from spacy_coref.formats.tne import IN_GUM_DEV

# All are in the training split of LitBank's fold 0. Dorian Gray is kept for evaluation.
NOVELS = (11, 36, 45, 76, 84, 113, 120, 219, 345, 514, 1342, 1400)
# Of the novels, which would outweigh all the rest, a run of paragraphs in every few is kept.
_PARAGRAPHS, _EVERY = 15, 5
_IN_GAP_VALIDATION = "Walter Krüger (SS general)"
# An epoch draws whole documents, and would often draw none of a few long meetings.
_TURNS = 40
# QMSum's notes of noises and breaks, as in "{vocalsound}".
_NOISE = re.compile(r"\{\w+\}")


def novels(corpora: Path) -> Iterator[tuple[str, str]]:
    for number in NOVELS:
        [path] = (corpora / "litbank/original").glob(f"{number}_*.txt")
        yield path.stem, path.read_text(encoding="utf-8")


def passages(corpora: Path) -> Iterator[tuple[str, str]]:
    for name, text in novels(corpora):
        paragraphs = text.split("\n\n")
        for start in range(_PARAGRAPHS * _EVERY, len(paragraphs), _PARAGRAPHS * _EVERY):
            yield f"{name}:{start}", "\n\n".join(paragraphs[start : start + _PARAGRAPHS])


def tne_training_file(corpora: Path) -> Path:
    published = corpora / "tne/data/train-v1.1.jsonl.gz"
    # It has the same fields, rebuilt from the HTML pages of TNE's repository.
    rebuilt = published.with_name("train-from-pages.jsonl.gz")
    return rebuilt if rebuilt.exists() and not published.exists() else published


def news(corpora: Path, *, with_training_split: bool = False) -> Iterator[tuple[str, str]]:
    paths = [corpora / f"tne/data/{name}-v1.1.jsonl.gz" for name in ("dev", "test_unlabeled")]
    for path in [*paths, tne_training_file(corpora)] if with_training_split else paths:
        for record in srsly.read_gzip_jsonl(path):
            if record["id"] != IN_GUM_DEV:
                yield record["id"], record["text"]


def encyclopedia(corpora: Path) -> Iterator[tuple[str, str]]:
    for split in ("dev", "test"):
        for record in srsly.read_json(corpora / f"raw/re-docred/data/{split}_revised.json"):
            if record["title"] != _IN_GAP_VALIDATION:
                yield record["title"], _joined(word for words in record["sents"] for word in words)


def meetings(corpora: Path) -> Iterator[tuple[str, str]]:
    records = srsly.read_jsonl(corpora / "raw/qmsum/data/ALL/jsonl/val.jsonl")
    for number, record in enumerate(records):
        turns = record["meeting_transcripts"]
        # Only the parliaments' records have no such notes, and they come with terms of their own.
        if not any(_NOISE.search(turn["content"]) for turn in turns):
            continue
        said = ((t["speaker"], _joined(_NOISE.sub("", t["content"]).split())) for t in turns)
        lines = [f"{who}: {what}" for who, what in said if what]
        for start in range(0, len(lines), _TURNS):
            yield f"meeting{number}:{start}", "\n".join(lines[start : start + _TURNS])


def policies(corpora: Path) -> Iterator[tuple[str, str]]:
    for path in sorted((corpora / "raw/site-policy/Policies").glob("*/*.md")):
        prose, _ = read_layout(path.read_text(encoding="utf-8"), "markdown").prose()
        yield path.stem, prose


def _joined(words: Iterable[str]) -> str:
    """As people write it: both corpora also set hyphens and quotation marks apart."""
    text = text_of(Document(name="", words=tuple(w for w in words if w.strip()), clusters=()))
    return re.sub(r'" ([^"]+) "', r'"\1"', text.replace(" - ", "-"))
