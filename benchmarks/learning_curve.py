"""CoNLL F1 after fine-tuning on more and more documents of genres that the model has not seen.

    python benchmarks/learning_curve.py CORPORA/gum

Each run is `finetune` with its defaults. It trains on documents of GUM's training split, and is
scored on all those of the same genres in the dev split. The test split is not read. The smaller
sets are parts of the larger ones.
"""

import argparse
import random
import re
import sys
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy_coref import formats
from spacy_coref.annotations.docbin import write_docbin
from spacy_coref.document import Document
from spacy_coref.training.finetuning import finetune

# No bundled model was trained on these. The first two have only 30 training documents.
GENRES = ("fiction", "whow", "letter", "essay", "podcast")


def read_split(gum: Path, split: str, genres: Sequence[str], seed: int) -> list[Document]:
    """In a random order, in which the genres take turns."""
    sections = (gum / "splits.md").read_text(encoding="utf-8").split("## ")
    section = next(section for section in sections if section.split()[0] == split)
    by_genre = [re.findall(rf"GUM_{genre}_\w+", section) for genre in genres]
    for names in by_genre:
        random.Random(seed).shuffle(names)
    turns = (name for turn in zip_longest(*by_genre) for name in turn if name)
    files = (gum / "dep" / f"{name}.conllu" for name in turns)
    return [replace(document, scheme="gum") for file in files for document in formats.read(file)]


def people_only(document: Document) -> Document:
    """Stands in for a team's own guidelines, which the model has yet to learn."""
    people = (replace(c, parts=()) for c in document.clusters if c.type == "person")
    return replace(document, clusters=tuple(people), scheme="people")


def n_words(documents: Sequence[Document]) -> int:
    return sum(len(document.words) for document in documents)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("gum", type=Path, help="the folder with GUM's splits.md and dep")
    parser.add_argument("--model", default="en_coref_base")
    parser.add_argument("--genres", nargs="+", choices=GENRES, default=GENRES)
    parser.add_argument("--people", action="store_true", help="keep only the clusters of people")
    parser.add_argument("--sizes", type=int, nargs="+", default=[2, 8, 32])
    parser.add_argument("--steps", type=int, help="in place of finetune's default")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    pool, held = (read_split(args.gum, split, args.genres, args.seed) for split in ("train", "dev"))
    if args.people:
        pool, held = list(map(people_only, pool)), list(map(people_only, held))
    if len(pool) < max(args.sizes):
        parser.error(f"These genres have only {len(pool)} documents to train on.")

    say = partial(print, file=sys.stderr)
    say(f"Scoring on {len(held)} documents of {n_words(held):,} words.")
    print("| Documents | Words | F1 before | F1 after | Change (95% interval) | Core minutes |")
    print("|---|---|---|---|---|---|")
    for size in args.sizes:
        with TemporaryDirectory() as folder:
            write_docbin(pool[:size], train := Path(folder, "train.spacy"))
            write_docbin(held, dev := Path(folder, "dev.spacy"))
            # Unlike the time on the clock, this does not grow with other work on the machine.
            started = time.process_time()
            conll = finetune(
                train,
                Path(folder, "run"),
                model=args.model,
                dev=dev,
                steps=args.steps,
                seed=args.seed,
                say=say,
            )["conll"]
            seconds = time.process_time() - started
        low, high = (100 * edge for edge in conll["intervals"]["difference"])
        cells = [
            f"{size}",
            f"{n_words(pool[:size]):,}",
            f"{100 * conll['a']:.1f}",
            f"{100 * conll['b']:.1f}",
            f"{100 * conll['difference']:+.1f} ({low:+.1f} to {high:+.1f})",
            f"{seconds / 60:.1f}",
        ]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
