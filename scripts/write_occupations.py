"""Write WinoGrande with occupations for its names: `write_occupations.py CORPORA OUTPUT`."""

import random
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from spacy_coref.annotations.docbin import write_docbin
from spacy_coref.document import CorefError, Document
from spacy_coref.formats.winogrande import read_winogrande
from spacy_coref.training.augment.retelling import with_occupations


def occupations(corpora: Path) -> Iterator[Document]:
    for text in read_winogrande(corpora / "winogrande/data/train_l.jsonl"):
        if told := with_occupations(text, random.Random(text.name)):
            yield replace(told, genre="occupations")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    corpora, output = map(Path, sys.argv[1:])
    try:
        write_docbin(documents := list(occupations(corpora)), output)
    except (CorefError, OSError) as error:
        sys.exit(f"Error: {error}")
    print(f"{output}: {len(documents)} documents")
