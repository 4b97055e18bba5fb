"""Copy a corpus, and add its sentences retold: `write_retold.py CORPORA TRAIN OUTPUT`."""

import random
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from raw_texts import novels

from spacy_coref.annotations.docbin import read_docbin, write_docbin
from spacy_coref.document import CorefError, Document
from spacy_coref.training.augment.plain_sentences import plain_sentences
from spacy_coref.training.augment.retelling import retell

_ANNOTATED = ("litbank", "gum", "ontogum")


def retold(corpora: Path, train: Path) -> Iterator[Document]:
    sources = [d for name in _ANNOTATED for d in read_docbin(train / f"{name}.spacy")]
    sources += (d for name, text in novels(corpora) for d in plain_sentences(name, text))
    for source in sources:
        yield from retell(source, random.Random(source.name))


if __name__ == "__main__":
    corpora, train, output = map(Path, sys.argv[1:])
    try:
        shutil.copytree(train, output, dirs_exist_ok=True)
        write_docbin(documents := list(retold(corpora, train)), output / "retold.spacy")
    except (CorefError, OSError) as error:
        sys.exit(f"Error: {error}")
    print(f"{output}: {len(documents)} retold sentences")
