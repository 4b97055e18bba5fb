"""Add texts for a teacher to label: `write_lessons.py CORPORA TRAIN`.

TRAIN is the folder that `write_modern.py` wrote. It gets `raw.spacy`.
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from raw_texts import encyclopedia, meetings, news, passages, policies
from write_raw import versions

from spacy_coref.annotations.docbin import read_docbin, write_docbin
from spacy_coref.document import DEFAULT_SCHEME, CorefError, Document


def lessons(corpora: Path, train: Path) -> Iterator[Document]:
    for genre, texts in {
        "raw_news": news(corpora, with_training_split=True),
        "raw_encyclopedia": encyclopedia(corpora),
        "raw_meeting": meetings(corpora),
        "raw_policy": policies(corpora),
    }.items():
        for name, text in texts:
            yield from versions(name, text, genre, "gum")
    for name, text in passages(corpora):
        yield from versions(name, text, "raw_novel", "litbank")
    # These have labels under another scheme, or for one pronoun. With the same words, a text is
    # encoded once for both.
    for name in ("craft", "gap"):
        for document in read_docbin(train / f"{name}.spacy"):
            yield replace(document, clusters=(), scheme=DEFAULT_SCHEME, partial=True)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    corpora, train = map(Path, sys.argv[1:])
    try:
        documents = list(lessons(corpora, train))
        write_docbin(documents, train / "raw.spacy")
    except (CorefError, OSError) as error:
        sys.exit(f"Error: {error}")
    print(f"{train}: {len(documents)} raw documents")
