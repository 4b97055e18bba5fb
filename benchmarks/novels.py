"""Who speaks, and whom quoted pronouns stand for: `python benchmarks/novels.py NOVEL...`.

A NOVEL is a folder of the Project Dialogism Novel Corpus. It is read as raw text. A speaker or a
pronoun is right if its cluster's name is one of the character's names in the corpus.
"""

import argparse
import csv
import re
from ast import literal_eval
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from spacy_coref.formats.spreadsheets import to_csv
from spacy_coref.view import Cluster, CorefView

KINDS = {
    "I": ("i", "me", "my"),
    "you": ("you", "your"),
    "he, she": ("he", "him", "his", "himself", "she", "her", "hers", "herself"),
}
KIND_OF = {word: kind for kind, words in KINDS.items() for word in words}
FIRST_PERSON = re.compile(r"\b(?:I|[Mm]e|[Mm]y)\b")


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def read_aliases(novel: Path) -> dict[str, list[str]]:
    """Without the corpus's entries for groups and for speakers that nobody can know."""
    rows = read_rows(novel / "character_info.csv")
    aliases = {row["Main Name"]: sorted(literal_eval(row["Aliases"])) for row in rows}
    return {name: own for name, own in aliases.items() if not name.startswith("_")}


def plain(name: str) -> str:
    """Capitals, punctuation, an article and a possessive ending make no other name."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"^(the|an?)\s|['’]s$", "", name.lower())))


def questions(novel: Path, text: str) -> Iterator[tuple[str, int, str]]:
    """Each one's kind, its place in the text, and the right character."""
    for row in read_rows(novel / "quotation_info.csv"):
        parts = literal_eval(row["quoteByteSpans"])
        yield "speakers", sum(parts[0]) // 2, row["speaker"]
        for start, end in parts:
            for word in FIRST_PERSON.finditer(text, start, end):
                yield "I", word.start(), row["speaker"]
        columns = (literal_eval(row[key]) for key in ("mentionSpansList", "mentionEntitiesList"))
        for spans, entities in zip(*columns, strict=True):
            for (start, end), own in zip(spans, entities, strict=True):
                if len(own) == 1 and (kind := KIND_OF.get(text[start:end].lower(), "I")) != "I":
                    yield kind, start, own[0]


def answers(novel: Path, doc: Doc) -> Iterator[tuple[str, int, str, str, bool]]:
    """Each question, the name that it got, and whether that is right."""
    view, aliases = CorefView(doc), read_aliases(novel)
    names = {name: {plain(alias) for alias in (name, *own)} for name, own in aliases.items()}
    pronouns = {m.start_char: cluster for cluster in view.clusters for m in cluster if len(m) == 1}
    spoken = []
    for quotation in view.quotations:
        # The corpus gives a quotation inside another to the outer one's speaker.
        if not spoken or quotation.span.start >= spoken[-1].span.end:
            spoken.append(quotation)
    starts = [quotation.span.start_char for quotation in spoken]

    def speaker_at(place: int) -> Cluster | None:
        number = bisect_right(starts, place) - 1
        is_inside = number >= 0 and place < spoken[number].span.end_char
        return spoken[number].speaker if is_inside else None

    for kind, place, character in questions(novel, doc.text):
        if character in names:
            cluster = speaker_at(place) if kind == "speakers" else pronouns.get(place)
            name = cluster.name if cluster else ""
            yield kind, place, character, name, plain(name) in names[character]


def report(label: str, verdicts: dict[str, list[bool]]) -> None:
    own = ((kind, verdicts[kind]) for kind in ("speakers", *KINDS))
    print(label, *(f"{k} {sum(v) / len(v):.1%} of {len(v):,}" for k, v in own if v), sep=" | ")


def load(model: str, novel: Path, *, aliases: bool) -> Language:
    nlp, config = spacy.blank("en"), {"pretrained": model, "scheme": "litbank"}
    with TemporaryDirectory() as folder:
        if aliases:
            rows = ((name, "; ".join(own)) for name, own in read_aliases(novel).items())
            path = Path(folder, "cast.csv")
            path.write_bytes(to_csv([("name", "other_names"), *rows]).encode())
            config["cast_file"] = str(path)
        nlp.add_pipe("neural_coref", config=config)
    return nlp


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("novels", nargs="+", type=Path, metavar="NOVEL")
    parser.add_argument("--model", default="en_coref_base")
    parser.add_argument("--aliases", action="store_true", help="give the gold names as a cast file")
    options = parser.parse_args()
    total = defaultdict(list)
    for novel in options.novels:
        nlp = load(options.model, novel, aliases=options.aliases)
        doc, verdicts = nlp((novel / "novel_text.txt").read_text("utf-8")), defaultdict(list)
        for kind, *_, is_right in answers(novel, doc):
            verdicts[kind].append(is_right)
            total[kind].append(is_right)
        report(novel.name, verdicts)
    report("All", total)


if __name__ == "__main__":
    main()
