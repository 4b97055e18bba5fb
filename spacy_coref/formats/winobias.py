"""WinoBias (Zhao et al., 2018): numbered sentences with a phrase and its pronouns in brackets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from spacy_coref.document import CorefError
from spacy_coref.formats.source import Source
from spacy_coref.lang.en.pronouns import GENDERS

FILE_NAME = re.compile(r"(?P<stereotype>pro|anti)_stereotyped_(?P<type>type[12])\.txt(\.\w+)?")
_NUMBERED = re.compile(r"(\d+)\s+(.*)")
_BRACKETED = re.compile(r"\[([^][]+)\]")


@dataclass(frozen=True)
class WinoBiasExample:
    """The pro and anti examples of one type and number differ in the gender of the pronoun."""

    type: str  # "type1" needs world knowledge, "type2" only syntax
    stereotype: str  # "pro" or "anti"
    number: int
    text: str
    phrase: tuple[int, int]  # character offsets
    pronoun: tuple[int, int]  # the first one in brackets


def winobias_files(path: Path) -> list[Path]:
    """The files with WinoBias's names at or under a path."""
    paths = sorted(path.rglob("*_stereotyped_*")) if path.is_dir() else [path]
    return [path for path in paths if FILE_NAME.fullmatch(path.name)]


def read_winobias(path: str | Path, encoding: str | None = None) -> Iterator[WinoBiasExample]:
    name = FILE_NAME.fullmatch(Path(path).name)
    if name is None:
        raise CorefError(
            f"{path}: only its name says which part of WinoBias a file is. "
            "Keep the published name, such as anti_stereotyped_type2.txt.dev."
        )
    for number, line in Source(Path(path), encoding=encoding).lines():
        if line.strip():
            parsed = _parse(line.strip(), f"{path}, line {number}")
            yield WinoBiasExample(name["type"], name["stereotype"], *parsed)


def _parse(line: str, place: str) -> tuple[int, str, tuple[int, int], tuple[int, int]]:
    numbered = _NUMBERED.fullmatch(line)
    pieces = _BRACKETED.split(numbered[2]) if numbered else []
    text = ""
    phrases: list[tuple[int, int]] = []
    pronouns: list[tuple[int, int]] = []
    for position, piece in enumerate(pieces):
        if position % 2:
            # One published line has a space inside its brackets.
            piece = piece.strip()
            spans = pronouns if piece.lower() in GENDERS else phrases
            spans.append((len(text), len(text) + len(piece)))
        text += piece
    if not (numbered and phrases and pronouns) or "[" in text or "]" in text:
        raise CorefError(
            f"{place}: not a WinoBias sentence. Write a number, then a sentence with a phrase "
            "and a pronoun in brackets: 1 [The cook] left because [he] was tired."
        )
    return int(numbered[1]), text, phrases[0], pronouns[0]
