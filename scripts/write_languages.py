"""Write the data of xx_coref_base: `write_languages.py CORPORA ENGLISH OUTPUT`.

ENGLISH is the output of write_corpora.py. OUTPUT gets `dev` and `test`, with a file for each corpus
as it is published, and `train` and `calibration`, in the tokens of each language's tokenizer.
"""

import re
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import conforming
import spacy
import write_openboek

from spacy_coref import formats
from spacy_coref.annotations.docbin import read_docbin, write_docbin
from spacy_coref.document import CorefError, Document
from spacy_coref.formats.brackets import read_brackets
from spacy_coref.formats.losses import Losses, spans_only

ASSETS = Path(__file__).parent.parent / "assets"
SPLITS = ("train", "dev", "test")
_TENTHS = {2: "dev", 7: "test"}
Splits = dict[str, list[Document]]

# No author is in two splits. The other texts leave many pronouns unmarked, or repeat ids.
_FRENCH = {
    "train": (
        *("De_la_ville_au_moulin", "Jean-Christophe-1", "Le_capitaine_Fracasse"),
        *("Le_ventre_de_Paris", "Madame_de_Hautefort", "Mademoiselle_Fifi_nouveaux_contes-1"),
        *("Mademoiselle_Fifi_nouveaux_contes-3", "Rosalie_de_Constant_sa_famille_et_ses_amis"),
    ),
    "dev": ("Pauline",),
    "test": ("Bouvard_et_Pecuchet", "Le_diable_au_corps"),
}
# Each is its author's only play in the corpus.
_PLAYS_APART = {"dev": ("Sappho", "Waldemar"), "test": ("Gyges", "Hofmeister", "Schroffenstein")}
# The first three have unmatched brackets, and the rest are in dialect.
_PLAYS_UNUSED = ("Braut", "Lucie", "Nathan", "Ephraim", "Jux", "KaterLampe", "Meineidbauer")


def _narc(folder: Path) -> Splits:
    paths = sorted(folder.glob("data/v1.0/annotation_bokmaal/*.ann"))
    splits: Splits = {split: [] for split in SPLITS}
    # The reader takes a file in which nothing is linked to be unannotated.
    for path in (path for path in paths if b"\tCoref " in path.read_bytes()):
        # By name, so that a copy with more documents or fewer keeps each in its split.
        splits[_TENTHS.get(zlib.crc32(path.stem.encode()) % 10, "train")] += formats.read(path)
    # A third keeps the corpus's spacing, which is how it is scored.
    splits["train"] = [
        conforming.without_heading_marks(conforming.printed(document)) if number % 3 else document
        for number, document in enumerate(splits["train"])
    ]
    return splits


def _fr_litbank(folder: Path) -> Splits:
    return {
        split: [_requoted(folder / f"brat/coref/{name}.ann") for name in names]
        for split, names in _FRENCH.items()
    }


def _requoted(path: Path) -> Document:
    """Two files quote a mention without the underscore that its offsets take in."""
    text = path.with_suffix(".txt").read_bytes()
    characters = text.decode()

    def requote(match: re.Match) -> str:
        own = characters[int(match[2]) : int(match[3])]
        return match[1] + own if own.strip("_") == match[4].strip("_") else match[0]

    lines = re.sub(r"(?m)^(T\d+\t\w+ (\d+) (\d+)\t)(.*)", requote, path.read_text(encoding="utf-8"))
    with tempfile.TemporaryDirectory() as folder:
        (copy := Path(folder, path.name)).write_text(lines, encoding="utf-8")
        copy.with_suffix(".txt").write_bytes(text)
        [document] = formats.read(copy)
    return document


def _gerdracor(folder: Path) -> Splits:
    splits: Splits = {split: [] for split in SPLITS}
    for path in sorted(folder.glob("conll/part/*.conll")):
        if (play := path.name.partition("_")[0]) not in _PLAYS_UNUSED:
            split = next((s for s, plays in _PLAYS_APART.items() if play in plays), "train")
            documents = map(conforming.printed, formats.read(path))
            splits[split] += (replace(document, name=play) for document in documents)
    return splits


def _openboek(folder: Path) -> Splits:
    return {
        split: [
            write_openboek.as_printed(document)
            for name in names
            for document in formats.read(folder / f"coref/{name}.conll")
        ]
        for split, names in write_openboek.SPLITS.items()
    }


def corefud_file(folder: Path, corpus: str) -> Path:
    """Its training file is left alone: only the dev file was at hand for the bundled model."""
    pattern = f"??_{corpus}-corefud-dev.conllu"
    if not (paths := sorted(folder.rglob(pattern))):
        raise CorefError(f"{folder} has no file {pattern}. Run `spacy project assets`.")
    return paths[0]


def _ancora(folder: Path) -> Splits:
    documents = formats.read(corefud_file(folder, "ancora"))
    splits = _by_turns([spans_only(document, Losses()) for document in documents])
    return splits | {"train": [*map(conforming.contracted, splits["train"])]}


def _rucor(folder: Path) -> Splits:
    documents = formats.read(corefud_file(folder, "rucor"))
    return _by_turns([conforming.printed(spans_only(d, Losses())) for d in documents])


def _by_turns(documents: list[Document]) -> Splits:
    splits = [_TENTHS.get(number % 10, "train") for number in range(len(documents))]
    return {own: [d for d, s in zip(documents, splits, strict=True) if s == own] for own in SPLITS}


@dataclass(frozen=True)
class Corpus:
    name: str  # its documents' genre
    lang: str
    folder: str
    read: Callable[[Path], Splits]
    scheme: str
    singletons: bool
    relatives: str = ""  # the relative pronouns that it marks
    # The first words of the mentions that the default scheme marks otherwise, or not at all.
    unlike: str = ""

    def versions(self, document: Document) -> Iterator[Document]:
        """A training text under its own scheme, and as near as can be under the default one."""
        yield document if self.singletons else conforming.without_singletons(document)
        default = conforming.as_default_scheme(document, self.relatives.split())
        # LitBank's scheme leaves out most kinds of entity, so its silence teaches nothing.
        partial = self.scheme == "litbank"
        yield replace(conforming.without_openings(default, self.unlike), partial=partial)


CORPORA = (
    Corpus("narc", "nb", "narc", _narc, "narc", True),
    Corpus(
        *("fr-litbank", "fr", "fr-litbank", _fr_litbank, "litbank", True),
        relatives="qui que qu dont où lequel laquelle lesquels lesquelles",
        unlike="(?i)aux?|d[eu]s?|y|en|se?|on",
    ),
    Corpus(
        *("gerdracor", "de", "gerdracor", _gerdracor, "gerdracor", False),
        relatives="der die das den dem denen dessen deren welche welcher welches welchen welchem",
        unlike="(?i)man",
    ),
    Corpus("openboek", "nl", "openboek", _openboek, "openboek", True, "die dat wie wat welke"),
    Corpus(
        *("ancora", "es", "corefud-samples", _ancora, "ancora", False),
        relatives="que quien quienes cual cuales cuyo cuya cuyos cuyas donde",
        unlike=r"[a-zá-ú]+(r|ndo)(se)?(l[aeo]s?|nos|me|te)",
    ),
    Corpus(
        *("rucor", "ru", "corefud-samples", _rucor, "rucor", False),
        relatives=" ".join(
            f"котор{end}" for end in "ый ая ое ые ого ой ых ому ым ую ыми ом".split()
        ),
    ),
)


def make_files(corpora: Path, english: Path) -> Iterator[tuple[str, str, list[Document]]]:
    """Each file's name, language and documents."""
    for corpus in CORPORA:
        for split, documents in corpus.read(corpora / corpus.folder).items():
            documents = [replace(d, genre=corpus.name, scheme=corpus.scheme) for d in documents]
            if split == "train":
                documents = [version for d in documents for version in corpus.versions(d)]
            yield f"{split}/{corpus.name}", corpus.lang, documents
            # LitBank's scheme is calibrated on French.
            if split == "dev":
                yield f"calibration/{corpus.name}", corpus.lang, documents[:12]
    for name, genre in {"gum": "gum", "ontogum": "gum", "litbank": "litbank"}.items():
        documents = read_docbin(english / f"train/{name}.spacy")
        yield f"train/{name}", "en", [replace(document, genre=genre) for document in documents]
    for name in ("gum", "ontogum"):
        yield f"calibration/{name}", "en", [*read_docbin(english / f"dev/{name}.spacy")][::5]
    # The default scheme has no gold data but English, on which alone it would be too doubtful.
    for lang in (corpus.lang for corpus in CORPORA):
        if (path := ASSETS / f"languages/{lang}/eval.txt").exists():
            yield f"calibration/written_{lang}", lang, [*read_brackets(path)]
    written = {path.parent.name: path for path in sorted(ASSETS.glob("languages/*/train.txt"))}
    for lang, path in (written | {"en": ASSETS / "everyday/train.txt"}).items():
        yield f"train/written_{lang}", lang, [replace(d, genre=lang) for d in read_brackets(path)]


def write_languages(corpora: Path, english: Path, out: Path) -> Iterator[str]:
    for name, lang, documents in make_files(corpora, english):
        if name.startswith(("train", "calibration")):
            tokenizer = spacy.blank(lang).tokenizer
            documents = [conforming.retokenized(document, tokenizer) for document in documents]
        write_docbin(documents, path := out / f"{name}.spacy")
        texts = {document.words for document in documents}
        yield f"{path}: {len(texts)} texts, {sum(map(len, texts))} words"


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    try:
        for line in write_languages(*map(Path, sys.argv[1:])):
            print(line)
    except (CorefError, OSError) as error:
        sys.exit(f"Error: {error}")
