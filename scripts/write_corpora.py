"""Write the open corpora as DocBins, by split: `write_corpora.py CORPORA EVERYDAY OUTPUT`."""

import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from spacy_coref import formats
from spacy_coref.annotations.docbin import write_docbin
from spacy_coref.document import CorefError, Document
from spacy_coref.formats.brackets import read_brackets
from spacy_coref.formats.characters import CharacterMention, document_from_text
from spacy_coref.formats.gap import read_gap

SPLITS = ("train", "dev", "test")
_GUM_FOLDERS = {"gum": "dep", "ontonotes": "coref/ontogum/conllu"}
# Their texts' licences forbid commercial use, so they are evaluated on but never trained on.
_NON_COMMERCIAL = ("essay", "fiction", "letter", "podcast", "whow")
# Its text is distributed masked.
_MASKED = "reddit"


def write_corpora(corpora: Path, everyday: Path, out: Path) -> Iterator[tuple[Path, int]]:
    """Write each split of each corpus, and yield each file with its number of documents."""
    files: dict[str, Iterable[Document]] = {}
    for split in SPLITS:
        files[f"{split}/litbank"] = _litbank(corpora, split)
        files[f"{split}/gum"] = _gum(corpora, split, "gum")
        files[f"{split}/ontogum"] = _gum(corpora, split, "ontonotes")
    files["train/gap"] = _gap(corpora / "gap/gap-development.tsv")
    files["train/everyday"] = (replace(text, genre="everyday") for text in read_brackets(everyday))
    for name, stream in files.items():
        documents = list(stream)
        write_docbin(documents, path := out / f"{name}.spacy")
        yield path, len(documents)


def _litbank(corpora: Path, split: str) -> Iterator[Document]:
    ids = corpora / f"litbank-splits/data/litbank_tenfold_splits/0/{split}.ids"
    for name in sorted(ids.read_text(encoding="utf-8").split()):
        for document in formats.read(
            (corpora / "litbank/coref/conll" / name).with_suffix(".conll")
        ):
            yield replace(document, genre="novel", scheme="litbank")


def _gum(corpora: Path, split: str, scheme: str) -> Iterator[Document]:
    path = corpora / "gum/splits.md"
    section = re.search(rf"^## {split}$([^#]*)", path.read_text(encoding="utf-8"), re.MULTILINE)
    if section is None:
        raise CorefError(f"{path} lists no {split} split. Fetch GUM again.")
    for name, genre in re.findall(r"(GUM_([a-z]+)_\w+)", section[1]):
        if genre != _MASKED and not (split == "train" and genre in _NON_COMMERCIAL):
            for document in formats.read(corpora / "gum" / _GUM_FOLDERS[scheme] / f"{name}.conllu"):
                yield replace(document, genre=genre, scheme=scheme)


def _gap(path: Path) -> Iterator[Document]:
    """GAP judges one pronoun against two names, and says nothing of any other span."""
    for example in read_gap(path):
        mentions = [CharacterMention("pronoun", [example.pronoun])]
        for name, candidate in zip("AB", example.candidates, strict=True):
            # OntoNotes counts a possessive ending as part of the name.
            end = candidate.end + 2 * example.text.startswith("'s ", candidate.end)
            cluster = "pronoun" if candidate.corefers else name
            mentions.append(CharacterMention(cluster, [(candidate.start, end)]))
        document = document_from_text(example.id, example.text, mentions)
        yield replace(document, genre="gap", scheme="ontonotes", partial=True)


if __name__ == "__main__":
    try:
        for written, n_documents in write_corpora(*map(Path, sys.argv[1:])):
            print(f"{written}: {n_documents} documents")
    except (CorefError, OSError) as error:
        sys.exit(f"Error: {error}")
