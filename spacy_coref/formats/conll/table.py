"""A CoNLL file as tables of cells, one a document, with the layout of each worked out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from spacy_coref.formats.source import Source

ONTONOTES_WIDTH = 12  # with no predicate in the sentence; each adds a column
NO_MENTION = ("-", "_")
_ID = r"[^\s()|*]+"
# In `(1*)` the star stands for the word, as it does in OntoNotes' `(PERSON*)`, which is no tag.
_STARRED_ID = rf"[0-9]+(?=\*)|{_ID}(?![^\s()|])"
# A bare id is that of a mention which the word lies inside.
BRACKET = re.compile(
    rf"\((?P<single>{_STARRED_ID})\*?\)|\((?P<opening>{_STARRED_ID})\*?"
    rf"|(?P<closing>{_ID})\)|(?P<inside>{_ID})(?=\||$)"
)
# DKPro writes a bar for each mention that the word lies inside, as in `(1||(2`.
_TAG = re.compile(rf"(?:(?>{BRACKET.pattern})\|*)+")
_BEGIN = re.compile(r"#\s*begin document\b(.*)", re.IGNORECASE)
_END = re.compile(r"#\s*end document\b", re.IGNORECASE)


@dataclass(slots=True)
class Row:
    line: int
    cells: list[str]
    has_tabs: bool
    starts_sentence: bool
    # The last cell, if that is the coreference column. A row may leave the column empty.
    tag: str | None = None

    @property
    def is_hashed(self) -> bool:
        return self.cells[0].startswith("#")


@dataclass
class Table:
    header: str | None  # what follows `#begin document`
    rows: list[Row] = field(default_factory=list)
    word_column: int = 0

    def sentences(self) -> Iterator[list[Row]]:
        starts = [index for index, row in enumerate(self.rows) if row.starts_sentence]
        for start, end in zip(starts, [*starts[1:], len(self.rows)], strict=False):
            yield self.rows[start:end]


def is_tag(cell: str) -> bool:
    """Whether the cell can stand in the coreference column, as any bare id can."""
    return _TAG.fullmatch(cell) is not None


def is_brackets(cell: str) -> bool:
    return ("(" in cell or ")" in cell) and is_tag(cell)


def read_tables(source: Source) -> Iterator[Table]:
    for table in _split_documents(source):
        _join_name(table)
        _find_words(table)
        _drop_comments(table)
        _find_tags(table)
        for row in table.rows:
            if len(row.cells) <= table.word_column:
                raise source.error(
                    row.line,
                    f"the word should be in column {table.word_column + 1}, but the row has "
                    f"only {len(row.cells)}. Complete the row or remove it.",
                )
        if table.rows or table.header is not None:
            yield table


def _split_documents(source: Source) -> Iterator[Table]:
    table = Table(None)
    starts_sentence = True
    for number, line in source.lines():
        line = line.strip(" \t")
        if (begin := _BEGIN.match(line)) or _END.match(line):
            yield table
            table, starts_sentence = Table(begin[1].strip() if begin else None), True
        elif not line.strip():
            starts_sentence = True
        else:
            table.rows.append(Row(number, _split_cells(line), "\t" in line, starts_sentence))
            starts_sentence = False
    yield table


def _split_cells(line: str) -> list[str]:
    # Between tabs, a word or a speaker may hold a space.
    cells = (cell.strip() for cell in line.split("\t" if "\t" in line else " "))
    return [cell for cell in cells if cell]


def _drop_comments(table: Table) -> None:
    """Where the word comes first, `#` and `#hashtag` are words, in rows shaped like the rest."""
    widths = {len(row.cells) for row in table.rows if not row.is_hashed}
    if not widths and table.header is not None:
        widths = {2}
    narrowest = min(widths, default=0)
    # One wider than the narrowest, since all the others may have left their tag out.
    usual = range(narrowest, max([narrowest + 1, *widths]) + 1) if widths else ()
    rows: list[Row] = []
    starts_sentence = False
    for row in table.rows:
        starts_sentence = starts_sentence or row.starts_sentence
        fits = table.word_column == 0 and len(row.cells) in usual
        is_prose = not row.has_tabs and len(row.cells) > 1 and not _is_plain_tag(row.cells[-1])
        if not row.is_hashed or (fits and not (is_prose and starts_sentence)):
            row.starts_sentence, starts_sentence = starts_sentence, False
            rows.append(row)
    table.rows = rows


def _is_plain_tag(cell: str) -> bool:
    return cell in NO_MENTION or is_brackets(cell)


def _join_name(table: Table) -> None:
    """Where spaces separate the columns, a document's name may have been split at its own.

    Name and part are what all rows start with, and the token's number, from 0 or 1, is next.
    """
    rows = [row.cells for row in table.rows if not (row.is_hashed or row.has_tabs)]
    shared = list(takewhile(lambda cells: len(set(cells)) == 1, zip(*rows, strict=False)))
    for column in range(len(shared), 2, -1):
        part, *rest = rows[0][column - 1 :]
        if len(rest) > 2 and part.isdecimal() and rest[0] in ("0", "1"):
            for cells in rows:
                cells[: column - 1] = [" ".join(cells[: column - 1])]
            return


def _find_words(table: Table) -> None:
    """The word follows the token's number, or comes first if tokens are not numbered."""
    plain = [row.cells for row in table.rows if not row.is_hashed]
    for column in (2, 1, 0):
        rows = [cells for cells in plain if len(cells) > column + 1]
        # A few broken rows are reported as such, and do not change the layout.
        numbered = sum(cells[column].isdecimal() for cells in rows) > 0.8 * len(plain)
        if numbered and not all(len(c) == column + 2 and _is_plain_tag(c[-1]) for c in rows):
            table.word_column = column + 1
            return


def _find_tags(table: Table) -> None:
    widest = max((len(row.cells) for row in table.rows), default=0)
    for sentence in table.sentences():
        width = widest
        if widest >= ONTONOTES_WIDTH:
            width = max(ONTONOTES_WIDTH, *(len(row.cells) for row in sentence))
        if _ends_in_stars(sentence, width):
            width += 1
        for row in sentence:
            last = row.cells[-1]
            if len(row.cells) <= table.word_column + 1:
                continue
            # A short row has left its tag out, unless it plainly ends in one.
            is_name = table.word_column == 3 and not _has_digit(last)  # such as (PERSON)
            if len(row.cells) == width or (is_brackets(last) and not is_name):
                row.tag = last


def _ends_in_stars(sentence: list[Row], width: int) -> bool:
    """Whether the last column is OntoNotes' names or arguments, which have brackets too."""
    cells = [row.cells[-1] for row in sentence if len(row.cells) == width]
    return (
        len(cells) == len(sentence)
        and any("*" in cell for cell in cells)
        and not any(c in NO_MENTION or (_has_digit(c) and is_brackets(c)) for c in cells)
    )


def _has_digit(cell: str) -> bool:
    return any(map(str.isdecimal, cell))
