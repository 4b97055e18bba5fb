"""Documents from a CoNLL file."""

import re
from collections.abc import Iterator

from spacy_coref.document import Document, Mention
from spacy_coref.formats.conll.table import (
    BRACKET,
    NO_MENTION,
    ONTONOTES_WIDTH,
    Table,
    is_brackets,
    is_tag,
    read_tables,
)
from spacy_coref.formats.grouping import group_mentions
from spacy_coref.formats.source import Source

_SPEAKER_COLUMN = 9
_BLANK = (*NO_MENTION, "*")
_GENRES = ("bc", "bn", "mz", "nw", "pt", "tc", "wb")
_PART = re.compile(r"\bpart\s+(\d{1,9})$")
# How OntoNotes spells the punctuation that would clash with its markup.
_ESCAPES = {
    **{"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"},
    **{"/.": ".", "/?": "?", "/-": "-"},
}


def read_conll(source: Source) -> Iterator[Document]:
    has_layer = False
    for table in read_tables(source):
        is_tags = has_tags(table)
        if source.annotated and not is_tags:
            row = next(row for row in table.rows if row.tag)
            raise source.no_coreference(
                f"the last column has values such as {row.tag!r} (line {row.line}), where "
                "brackets such as (1), (2 and 2) belong."
            )
        has_layer = has_layer or _has_layer(table)
        source.losses["rows with other columns, such as syntax"] += _count_other_columns(table)
        yield Document(
            name=_name(table),
            words=tuple(plain_word(row.cells[table.word_column]) for row in table.rows),
            clusters=group_mentions(_mentions(table, source)) if is_tags else (),
            sentence_starts=tuple(i for i, row in enumerate(table.rows) if row.starts_sentence),
            speakers=_speakers(table),
            genre=genre_in_name(_name(table)),
        )
    if source.annotated and not has_layer:
        raise source.no_coreference("no row ends in a column of brackets such as (1), (2 and 2).")


def plain_word(word: str) -> str:
    # Arabic OntoNotes has word#lemma#transliteration#vocalisation.
    form, *analysis = word.split("#")
    if form and len(analysis) == 3:
        word = form
    return _ESCAPES.get(word, word)


def genre_in_name(name: str) -> str | None:
    """OntoNotes names start with the genre, as `nw/wsj/00/wsj_0020` does."""
    return name[:2] if name[:2] in _GENRES and name[2:3] == "/" else None


def has_tags(table: Table) -> bool:
    """False if the last column is something else, such as NER labels or parts of speech."""
    tags = {row.tag for row in table.rows if row.tag}
    return tags <= set(NO_MENTION) or any(map(is_brackets, tags))


def _has_layer(table: Table) -> bool:
    """Whether this may be a document without mentions, and not just one without the column."""
    if any(row.tag for row in table.rows):
        return True
    return table.header is not None and not any("*" in row.cells[-1] for row in table.rows)


def _count_other_columns(table: Table) -> int:
    skipped = _SPEAKER_COLUMN if _speakers(table) else None
    return sum(
        any(
            cell not in _BLANK and column != skipped
            for column, cell in enumerate(row.cells[: -1 if row.tag else None])
            if column > table.word_column
        )
        for row in table.rows
    )


def _name(table: Table) -> str:
    """Part 0 has the document's own name, and part 2 is `<name>_part_002`."""
    name = (table.header or "").removeprefix("(__); __")  # the Potsdam corpus's blank header
    part = 0
    if match := _PART.search(name):
        name, part = name[: match.start()], int(match[1])
    name = name.rstrip("; \t")
    if name.startswith("(") and name.endswith(")"):
        name = name[1:-1]
    if not name and table.header is not None and table.word_column == 3:
        name = table.rows[0].cells[0]
    return f"{name}_part_{part:03}" if name and part else name


def _speakers(table: Table) -> tuple[str, ...] | None:
    # A narrower layout, such as GerDraCor's, has something else in that column.
    is_narrow = any(len(row.cells) - bool(row.tag) < ONTONOTES_WIDTH - 1 for row in table.rows)
    if table.word_column != 3 or is_narrow:
        return None
    cells = (row.cells[_SPEAKER_COLUMN] for row in table.rows)
    speakers = tuple("" if cell in NO_MENTION else cell for cell in cells)
    return speakers if any(speakers) else None


def _mentions(table: Table, source: Source) -> Iterator[tuple[str, Mention]]:
    starts: dict[str, list[int]] = {}
    for index, row in enumerate(table.rows):
        if row.tag is None or row.tag in _BLANK:
            continue
        brackets = list(BRACKET.finditer(row.tag)) if is_tag(row.tag) else []
        # As in the reference scorer, a cell opens its mentions before it closes any.
        for bracket in brackets:
            if bracket["single"]:
                yield bracket["single"], Mention(index, index + 1)
            elif bracket["opening"]:
                starts.setdefault(bracket["opening"], []).append(index)
        if not brackets or any(b["inside"] and not starts.get(b["inside"]) for b in brackets):
            raise source.error(
                row.line,
                f"{row.tag!r} is not a coreference tag. Write (1), (2, 2) or - there, "
                "or a bare 2 between (2 and 2).",
            )
        for cluster_id in (bracket["closing"] for bracket in brackets if bracket["closing"]):
            if not starts.get(cluster_id):
                raise source.error(
                    row.line,
                    f"'{cluster_id})' closes a mention that never opened. "
                    f"Add '({cluster_id}' to its first word.",
                )
            yield cluster_id, Mention(starts[cluster_id].pop(), index + 1)
    for cluster_id, indices in starts.items():
        if indices:
            raise source.error(
                table.rows[indices[0]].line,
                f"'({cluster_id}' opens a mention that never closes. "
                f"Add '{cluster_id})' to its last word.",
            )
