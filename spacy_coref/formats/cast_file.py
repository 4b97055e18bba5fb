"""A list of characters and their other names, as `cast` writes it and a spreadsheet saves it."""

import csv
import io
import re
from pathlib import Path

from spacy_coref.document import CorefError
from spacy_coref.formats.source import Source
from spacy_coref.formats.spreadsheets import unguarded

# That of a file with no column `version`.
VERSION = 1
# Spreadsheets in many countries part cells with semicolons.
_DELIMITERS = ",;\t"


def read_cast_file(path: Path) -> dict[str, list[str]]:
    """Each character's other names. Rows of one name are one character."""
    source = Source(path)
    try:
        with source.open() as file:
            text = file.read().removeprefix("\ufeff").lstrip("\r\n")
    except OSError as error:
        raise CorefError(f"Cannot read the cast file {path}: {error.strerror}.") from None
    if re.search("[\0\udc00-\udcff]", text):
        raise CorefError(f'{path} is not UTF-8 text. In a spreadsheet, save it as "CSV UTF-8".')
    delimiter = max(_DELIMITERS, key=text.partition("\n")[0].count)
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    characters: dict[str, list[str]] = {}
    try:
        header = ["_".join(cell.lower().split()) for cell in next(rows, [])]
        if not {"name", "other_names"} <= set(header):
            raise source.error(1, "a cast file needs the columns name and other_names. Add them.")
        for cells in rows:
            row = {column: unguarded(c).strip() for column, c in zip(header, cells, strict=False)}
            if any(cell.strip() for cell in cells[len(header) :]):
                problem = "more cells than columns. Put the other names in one, with ; between."
            elif row.get("version", "") not in ("", str(VERSION)):
                problem = f"this release reads version {VERSION} only. Upgrade spacy-neural-coref."
            elif row.get("name"):
                others = map(str.strip, row.get("other_names", "").split(";"))
                characters.setdefault(" ".join(row["name"].split()), []).extend(
                    filter(None, others)
                )
                continue
            elif row.get("other_names"):
                problem = "the character has no name. Give one, or delete the row."
            else:
                continue
            raise source.error(rows.line_num, problem)
    except csv.Error as error:
        raise source.error(rows.line_num, f"not CSV ({error}). Check its quotes.") from None
    return characters
