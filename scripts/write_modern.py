"""Copy a corpus, and add modern texts and plain cases: `write_modern.py CORPORA CORPUS OUTPUT`.

CORPUS is the folder with `retold` and `dev`. OUTPUT gets `train` and `dev`.
"""

import random
import shutil
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from unpack_assets import CRAFT_ARTICLES

from spacy_coref.annotations.docbin import read_docbin, write_docbin
from spacy_coref.document import CorefError, Document
from spacy_coref.formats.brackets import read_brackets
from spacy_coref.formats.craft import article_ids, read_craft
from spacy_coref.formats.losses import Losses, keep, spans_only
from spacy_coref.formats.winogrande import read_winogrande
from spacy_coref.training.augment.handovers import hand_over

ASSETS = Path(__file__).parent.parent / "assets"


def write_modern(corpora: Path, corpus: Path, out: Path) -> Iterator[str]:
    """Write each file, and yield a line about it. A file's name is its documents' genre."""
    shutil.copytree(corpus / "retold", out / "train", dirs_exist_ok=True)
    shutil.copytree(corpus / "dev", out / "dev", dirs_exist_ok=True)
    losses = {"train/craft": Losses(), "dev/craft": Losses()}
    files: dict[str, Iterable[Document]] = {
        "train/craft": _craft(corpora / "craft", "train", losses["train/craft"]),
        "dev/craft": _craft(corpora / "craft", "dev", losses["dev/craft"]),
        "train/winogrande": read_winogrande(corpora / "winogrande/data/train_l.jsonl"),
        "train/handover": _handovers(corpus / "retold"),
        "train/behaviour": _written(ASSETS / "behaviour/train.txt"),
        "train/genres": _written(ASSETS / "genres/train.txt"),
        "train/names": _written(ASSETS / "names/train.txt"),
    }
    for name, stream in files.items():
        documents = [replace(document, genre=Path(name).name) for document in stream]
        write_docbin(documents, path := out / f"{name}.spacy")
        n_words = sum(len(document.words) for document in documents)
        n_mentions = sum(len(c.mentions) for document in documents for c in document.clusters)
        yield f"{path}: {len(documents)} documents, {n_words} words, {n_mentions} mentions"
        for label, count in (+losses.get(name, Losses())).items():
            yield f"  left out: {count} {label}"


def _craft(corpus: Path, split: str, losses: Losses) -> Iterator[Document]:
    for article in article_ids(corpus, split):
        if article in CRAFT_ARTICLES:
            document = spans_only(read_craft(corpus, article), losses)
            # One lone mention would make training take the scheme to mark all singletons.
            label = "mentions linked only to discontinuous ones"
            yield keep(document, lambda c: c.mentions if len(c.mentions) > 1 else (), label, losses)


def _handovers(train: Path) -> Iterator[Document]:
    for name in ("litbank", "ontogum"):
        for document in read_docbin(train / f"{name}.spacy"):
            yield from hand_over(document, random.Random(document.name))


def _written(path: Path) -> Iterator[Document]:
    """A text that marks a lone mention counts as partial, and so keeps its names and genders."""
    for text in read_brackets(path):
        yield replace(text, partial=any(len(cluster.mentions) == 1 for cluster in text.clusters))


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    try:
        for line in write_modern(*map(Path, sys.argv[1:])):
            print(line)
    except (CorefError, OSError) as error:
        sys.exit(f"Error: {error}")
