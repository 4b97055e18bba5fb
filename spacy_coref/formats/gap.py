"""GAP (Webster et al., 2018): a pronoun and two names in a passage, one passage to a line."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from spacy_coref.document import CorefError
from spacy_coref.formats.source import Source
from spacy_coref.lang.en.pronouns import GENDERS

COLUMNS = (
    *("ID", "Text", "Pronoun", "Pronoun-offset"),
    *("A", "A-offset", "A-coref", "B", "B-offset", "B-coref"),
)


@dataclass(frozen=True)
class Candidate:
    """A name, by character offsets, and whether the pronoun refers to it."""

    start: int
    end: int
    corefers: bool


@dataclass(frozen=True)
class GapExample:
    id: str
    text: str
    pronoun: tuple[int, int]  # character offsets
    candidates: tuple[Candidate, Candidate]

    @property
    def gender(self) -> str | None:
        """Masculine or feminine, or None for a pronoun that is neither."""
        return GENDERS.get(self.text[slice(*self.pronoun)].lower())


def read_gap(path: str | Path, encoding: str | None = None) -> Iterator[GapExample]:
    lines = Source(Path(path), encoding=encoding).lines()
    _, header = next(lines, (1, ""))
    spellings = {column.lower(): column for column in COLUMNS}
    names = [spellings.get(name.strip().lower(), name) for name in _unquoted(header)]
    if missing := [column for column in COLUMNS if column not in names]:
        raise CorefError(
            f"{path}, line 1: no column {missing[0]!r}. "
            f"A GAP file has the tab-separated columns {', '.join(COLUMNS)}."
        )
    for number, line in lines:
        if line.strip():
            place = f"{path}, line {number}"
            # The published files quote nothing, and a spreadsheet does. The offsets tell which.
            try:
                yield _example(names, line.split("\t"), place)
            except CorefError:
                yield _example(names, _unquoted(line), place)


def _unquoted(line: str) -> list[str]:
    try:
        return next(csv.reader([line], "excel-tab", strict=True))
    except csv.Error:
        return line.split("\t")


def _example(names: list[str], cells: list[str], place: str) -> GapExample:
    if len(cells) != len(names):
        raise CorefError(
            f"{place}: {len(cells)} columns under a header of {len(names)}. "
            "Keep each passage on one line, without tabs."
        )
    row = dict(zip(names, cells, strict=True))
    a, b = (Candidate(*_span(row, name, place), _label(row, name, place)) for name in "AB")
    return GapExample(row["ID"], row["Text"], _span(row, "Pronoun", place), (a, b))


def _span(row: dict[str, str], column: str, place: str) -> tuple[int, int]:
    quoted, offset = row[column], row[f"{column}-offset"]
    if not (quoted and offset.isdecimal() and row["Text"].startswith(quoted, int(offset))):
        raise CorefError(
            f"{place}: the text does not have {quoted!r} at {column}-offset {offset!r}. "
            "Offsets count characters from 0."
        )
    return int(offset), int(offset) + len(quoted)


def _label(row: dict[str, str], column: str, place: str) -> bool:
    label = row[f"{column}-coref"]
    if label.upper() not in ("TRUE", "FALSE"):
        raise CorefError(f"{place}: {column}-coref is {label!r}. Write TRUE or FALSE.")
    return label.upper() == "TRUE"
