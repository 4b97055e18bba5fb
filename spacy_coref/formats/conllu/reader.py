"""Documents from a CoNLL-U file."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from spacy_coref.document import CorefError, Document, MultiwordToken
from spacy_coref.formats.conllu.entities import DEFAULT_FIELDS, ID_FIELDS, read_clusters
from spacy_coref.formats.conllu.table import Row, Sentence, read_tables
from spacy_coref.formats.source import Source

PARAGRAPH_BREAK = "\n\n"
SPACE_ESCAPES = {" ": r"\s", "\t": r"\t", "\r": r"\r", "\n": r"\n"}
_SPACES = {escape: space for space, escape in SPACE_ESCAPES.items()}


def read_conllu(source: Source) -> Iterator[Document]:
    fields: Sequence[str] = DEFAULT_FIELDS
    has_layer = False
    for table in read_tables(source):
        sentences, rows = table.sentences, table.rows
        comments = sentences[0].comments
        # A declaration holds until the next one.
        if "global.Entity" in comments:
            fields, has_layer = _declared_fields(comments["global.Entity"], source), True
        words = tuple(row.cells[1] for row in table.word_rows)
        tokens = tuple(_multiword_tokens(sentences, source))
        document = Document(
            name=comments.get("newdoc", ""),
            words=words,
            clusters=read_clusters(table, fields, source),
            spaces=_spaces(sentences, words),
            sentence_starts=tuple(s.start for s in sentences if s.n_words),
            speakers=_speakers(sentences),
            genre=comments.get("meta::genre"),
            scheme=comments.get("meta::scheme"),
            partial=comments.get("meta::partial") == "yes",
            empty_nodes=table.empty_nodes,
            multiword_tokens=tokens,
            leading_space=_unescape(rows[0].misc.get("SpacesBefore", "")) if words else "",
        )
        _count_unread(rows, source)
        has_layer = has_layer or bool(document.clusters)
        yield document
    if source.annotated and not has_layer:
        raise source.no_coreference(
            "it has no `# global.Entity` line and no Entity attribute. Use the release of the "
            "corpus that is in CorefUD's format."
        )


def _declared_fields(declaration: str, source: Source) -> list[str]:
    # Early releases of GUM call the entity's type `entity`.
    fields = ["etype" if name == "entity" else unquote(name) for name in declaration.split("-")]
    if not set(fields) & set(ID_FIELDS):
        raise CorefError(
            f"{source.path}: `# global.Entity = {declaration}` has no field for the entity's id. "
            f"Name that field {' or '.join(ID_FIELDS)}."
        )
    return fields


def _count_unread(rows: Sequence[Row], source: Source) -> None:
    n_analysed = sum(any(cell not in ("_", "0") for cell in row.cells[2:8]) for row in rows)
    source.losses["rows with other columns, such as syntax"] += n_analysed
    source.losses["bridging links"] += sum(row.misc.get("Bridge", "").count("<") for row in rows)


def _multiword_tokens(sentences: Sequence[Sentence], source: Source) -> Iterator[MultiwordToken]:
    for sentence in sentences:
        for row in sentence.rows:
            if isinstance(row.node, range):
                if not row.node or row.node.stop > sentence.start + sentence.n_words:
                    raise source.error(
                        row.line, f"the sentence has no words {row.cells[0]}. Correct the range."
                    )
                yield MultiwordToken(row.node.start, row.node.stop, row.cells[1])


def _spaces(sentences: Sequence[Sentence], words: Sequence[str]) -> tuple[str, ...]:
    spaces = [" "] * len(words)
    last_token = None
    for sentence in sentences:
        stated = last_token and "SpacesAfter" in last_token.misc
        if "newpar" in sentence.comments and sentence.start and not stated:
            spaces[sentence.start - 1] = PARAGRAPH_BREAK
        end = 0
        for row in sentence.rows:
            if isinstance(row.node, range):
                last_token, end = row, row.node.stop
                # "do" and "n't" spell their token. "de" and "el" do not, so they stay apart.
                if "".join(words[row.node.start : end]) == row.cells[1]:
                    spaces[row.node.start : end] = [""] * len(row.node)
                spaces[end - 1] = _space_after(row)
            elif isinstance(row.node, int) and row.node >= end:
                last_token = row
                spaces[row.node] = _space_after(row)
    return tuple(spaces)


def _space_after(row: Row) -> str:
    if "SpacesAfter" in row.misc:
        return _unescape(row.misc["SpacesAfter"]) or " "
    return "" if row.misc.get("SpaceAfter") == "No" else " "


def _unescape(value: str) -> str:
    """The whitespace in a SpacesAfter value, where UDPipe also keeps markup that it skipped."""
    escapes = re.findall(r"\\u[0-9a-fA-F]{4}|\\.|\s", value)
    characters = (chr(int(e[2:], 16)) if len(e) == 6 else _SPACES.get(e, e) for e in escapes)
    return "".join(filter(str.isspace, characters))


def _speakers(sentences: Sequence[Sentence]) -> tuple[str, ...] | None:
    speakers = tuple(
        unquote(row.misc["Speaker"]) if "Speaker" in row.misc else s.comments.get("speaker", "")
        for s in sentences
        for row in s.rows
        if isinstance(row.node, int)
    )
    return speakers if any(speakers) else None
