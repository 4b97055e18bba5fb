"""Write TNE, CRAFT and WinoGrande as DocBins, by split: `write_modern.py CORPORA OUTPUT`.

A DocBin holds no heads: `spacy_coref.formats.tne.with_heads` gives TNE's mentions theirs again.
"""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from spacy_coref.annotations.docbin import write_docbin
from spacy_coref.document import CorefError, Document
from spacy_coref.formats.craft import article_ids, read_craft
from spacy_coref.formats.losses import Losses, keep, spans_only
from spacy_coref.formats.tne import read_tne
from spacy_coref.formats.winogrande import read_winogrande

# The training articles that are neither under CC BY nor in the public domain.
_CRAFT_LEFT_OUT = """
11532192 11597317 11897010 12079497 12546709 12585968 12925238 14609438 14611657 14723793 15005800
15040800 15061865 15207008 15345036 15876356 15917436 16221973 16255782 16504143 16870721
""".split()


def write_modern(corpora: Path, out: Path) -> Iterator[str]:
    """Write each file, and yield a line about it."""
    losses = {"train/craft": Losses(), "dev/craft": Losses()}
    files: dict[str, Iterable[Document]] = {
        "train/tne": _tne(corpora / "tne/data"),
        "train/craft": _craft(corpora / "craft", "train", losses["train/craft"]),
        "dev/craft": _craft(corpora / "craft", "dev", losses["dev/craft"]),
        "train/winogrande": read_winogrande(corpora / "winogrande/data/train_l.jsonl"),
        "dev/winogrande": read_winogrande(corpora / "winogrande/data/dev.jsonl"),
    }
    for name, stream in files.items():
        documents = [replace(document, genre=Path(name).name) for document in stream]
        write_docbin(documents, path := out / f"{name}.spacy")
        n_words = sum(len(document.words) for document in documents)
        n_mentions = sum(len(c.mentions) for document in documents for c in document.clusters)
        yield f"{path}: {len(documents)} documents, {n_words} words, {n_mentions} mentions"
        for label, count in (+losses.get(name, Losses())).items():
            yield f"  left out: {count} {label}"


def _tne(folder: Path) -> Iterator[Document]:
    """No model is scored on TNE, so all three splits are trained on. Each has its clusters."""
    published, rebuilt = folder / "train-v1.1.jsonl.gz", folder / "train-from-pages.jsonl.gz"
    # The second has the same fields, rebuilt from the HTML pages of TNE's repository.
    train = rebuilt if rebuilt.exists() and not published.exists() else published
    for path in (train, folder / "dev-v1.1.jsonl.gz", folder / "test_unlabeled-v1.1.jsonl.gz"):
        yield from read_tne(path)


def _craft(corpus: Path, split: str, losses: Losses) -> Iterator[Document]:
    for article in article_ids(corpus, split):
        if article not in _CRAFT_LEFT_OUT:
            document = spans_only(read_craft(corpus, article), losses)
            # One lone mention would make training take the scheme to mark all singletons.
            label = "mentions linked only to discontinuous ones"
            yield keep(document, lambda c: c.mentions if len(c.mentions) > 1 else (), label, losses)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    try:
        for line in write_modern(*map(Path, sys.argv[1:])):
            print(line)
    except (CorefError, OSError) as error:
        sys.exit(f"Error: {error}")
