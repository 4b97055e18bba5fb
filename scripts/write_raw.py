"""Copy a corpus, and add texts for a teacher: `write_raw.py CORPORA TRAIN OUTPUT [FOLDER]`.

FOLDER holds `.txt` files of your own, which join the open ones.
"""

import shutil
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from raw_texts import news, passages

from spacy_coref.annotations.docbin import write_docbin
from spacy_coref.document import DEFAULT_SCHEME, CorefError, Document
from spacy_coref.formats.characters import document_from_text
from spacy_coref.formats.gap import read_gap
from spacy_coref.formats.source import Source


def raw_documents(corpora: Path, own: Path | None) -> Iterator[Document]:
    for name, text in news(corpora):
        yield from versions(name, text, "raw_news", "gum")
    for example in read_gap(corpora / "gap/gap-development.tsv"):
        yield from versions(example.id, example.text, "gap")
    for name, text in passages(corpora):
        yield from versions(name, text, "raw_novel", "litbank")
    if own is not None:
        if not (paths := sorted(own.rglob("*.txt"))):
            raise CorefError(f"{own} is no folder of .txt files.")
        for path in paths:
            text = Source(path).text().removeprefix("\ufeff")
            yield from versions(str(path.relative_to(own)), text, "own", "gum", "litbank")


def versions(name: str, text: str, genre: str, *other_schemes: str) -> Iterator[Document]:
    """A partial document with no mentions says nothing, so the teacher's word counts."""
    document = replace(document_from_text(name, text, []), genre=genre, partial=True)
    for scheme in (DEFAULT_SCHEME, *other_schemes):
        yield replace(document, scheme=scheme)


if __name__ == "__main__":
    corpora, train, output, *folders = (Path(argument) for argument in sys.argv[1:] if argument)
    try:
        documents = list(raw_documents(corpora, folders[0] if folders else None))
        shutil.copytree(train, output, dirs_exist_ok=True)
        write_docbin(documents, output / "raw.spacy")
    except (CorefError, OSError) as error:
        sys.exit(f"Error: {error}")
    print(f"{output}: {len(documents)} raw documents")
