"""Write the texts that teach split antecedents: `write_groups.py TRAIN CASES OUTPUT`."""

import random
import sys
from collections.abc import Iterator
from pathlib import Path

from spacy_coref.annotations.docbin import read_docbin, write_docbin
from spacy_coref.document import CorefError, Document
from spacy_coref.formats.brackets import read_brackets
from spacy_coref.training.augment.coordinations import split_coordinations


def group_documents(train: Path, cases: Path) -> Iterator[Document]:
    yield from (gum := list(read_docbin(train / "gum.spacy")))
    for source in (*gum, *read_docbin(train / "litbank.spacy")):
        yield from split_coordinations(source, random.Random(source.name))
    yield from read_brackets(cases)


if __name__ == "__main__":
    train, cases, output = map(Path, sys.argv[1:])
    try:
        write_docbin(documents := list(group_documents(train, cases)), output)
    except (CorefError, OSError) as error:
        sys.exit(f"Error: {error}")
    print(f"{output}: {len(documents)} documents")
