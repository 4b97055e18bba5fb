"""A user's corpus, divided into documents to train on and documents to score on."""

import filecmp
import random
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy_coref.annotations.docbin import write_docbin
from spacy_coref.document import CorefError, Document
from spacy_coref.formats.losses import Losses
from spacy_coref.formats.staging import staged
from spacy_coref.training.run_folder import CONFIG, DEV, TRAIN, refuse_other_files

Split = tuple[list[Document], list[Document]]


def hold_out(documents: Sequence[Document], share: float, seed: int) -> Split:
    """Copies of one text stay on one side. A text's turn does not depend on what others there are,
    so that most of the held-out ones are still held out when the corpus has grown.
    """
    if not 0 < share < 1:
        raise CorefError(f"The share to hold out is {share}. Give one between 0 and 1.")
    texts = {_text(document) for document in documents if document.clusters}
    if len(texts) < 2:
        raise CorefError(
            "It takes two annotated texts, one to train on and one to score on. "
            "Annotate another, or give one with --dev."
        )
    order = sorted(texts, key=lambda text: random.Random(f"{seed} {text}").random())
    held = set(order[: min(max(round(share * len(texts)), 1), len(texts) - 1)])
    train = [document for document in documents if _text(document) not in held]
    return train, [document for document in documents if _text(document) in held]


def keep_apart(documents: Sequence[Document], dev: Sequence[Document]) -> Split:
    """A tool's second export has the texts of the first, and so those that were held out of it."""
    held = set(map(_text, dev))
    train = [document for document in documents if _text(document) not in held]
    if not any(document.clusters for document in train):
        raise CorefError(
            "Every annotated text is among those to score on, which leaves none to train on. "
            "Give other texts with --dev, or leave that option out."
        )
    return train, list(dev)


def save_split(split: Split, output: Path) -> Losses:
    """A run that has begun keeps the documents that it began with."""
    refuse_other_files(output)
    losses = Losses()
    with TemporaryDirectory() as folder:
        for name, documents in zip((TRAIN, DEV), split, strict=True):
            losses += write_docbin(documents, new := Path(folder, name))
            if not (output / CONFIG).exists():
                with staged(output / name) as draft:
                    draft.write_bytes(new.read_bytes())
            elif not ((output / name).exists() and filecmp.cmp(new, output / name, shallow=False)):
                raise CorefError(f"{output} holds a run on other documents. Choose another folder.")
    return losses


def _text(document: Document) -> str:
    return "".join(document.words)
