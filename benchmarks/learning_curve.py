"""CoNLL F1 after fine-tuning on more and more documents of genres that the model has not seen.

    python benchmarks/learning_curve.py CORPORA/gum/dep

The documents are GUM's fiction and how-to guides, in equal numbers and under GUM's own scheme.
Each run is `finetune` with its defaults. The smaller sets are parts of the larger ones.
"""

import argparse
import random
import sys
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy_coref import formats
from spacy_coref.annotations.docbin import write_docbin
from spacy_coref.document import Document
from spacy_coref.training.finetuning import finetune

GENRES = ("fiction", "whow")


def shuffled(folder: Path, seed: int) -> list[Document]:
    """The genres take turns."""
    files = [sorted(folder.glob(f"GUM_{genre}_*.conllu")) for genre in GENRES]
    for own in files:
        random.Random(seed).shuffle(own)
    turns = (file for turn in zip(*files, strict=False) for file in turn)
    return [replace(document, scheme="gum") for file in turns for document in formats.read(file)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="GUM's CoNLL-U files")
    parser.add_argument("--model", default="en_coref_base")
    parser.add_argument("--sizes", type=int, nargs="+", default=[2, 8, 32])
    parser.add_argument("--held-out", type=int, default=6, help="a number of documents")
    parser.add_argument("--steps", type=int, help="in place of finetune's default")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    documents = shuffled(args.folder, args.seed)
    held, rest = documents[: args.held_out], documents[args.held_out :]
    if len(rest) < max(args.sizes):
        parser.error(f"{args.folder} has only {len(rest)} documents to train on.")

    print("| Documents | Words | F1 before | F1 after | Change (95% interval) | Minutes |")
    print("|---|---|---|---|---|---|")
    for size in args.sizes:
        with TemporaryDirectory() as folder:
            write_docbin(rest[:size], train := Path(folder, "train.spacy"))
            write_docbin(held, dev := Path(folder, "dev.spacy"))
            started = time.monotonic()
            conll = finetune(
                train,
                Path(folder, "run"),
                model=args.model,
                dev=dev,
                steps=args.steps,
                seed=args.seed,
                say=partial(print, file=sys.stderr),
            )["conll"]
            minutes = (time.monotonic() - started) / 60
        change = f"{100 * conll['difference']:+.1f}"
        if interval := conll["intervals"].get("difference"):
            change += f" ({100 * interval[0]:+.1f} to {100 * interval[1]:+.1f})"
        n_words = sum(len(document.words) for document in rest[:size])
        scores = f"{100 * conll['a']:.1f} | {100 * conll['b']:.1f} | {change}"
        print(f"| {size} | {n_words:,} | {scores} | {minutes:.1f} |", flush=True)


if __name__ == "__main__":
    main()
