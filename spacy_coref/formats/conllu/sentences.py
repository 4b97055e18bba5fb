"""A CoNLL-U file as sentences of rows, grouped by document."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from spacy_coref.document import EmptyNode
from spacy_coref.formats.source import Source

N_COLUMNS = 10
_ID = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?")


@dataclass(slots=True)
class Row:
    line: int
    cells: list[str]
    misc: dict[str, str]
    # A word's index in the document, an empty node, or the words of a multiword token.
    node: int | EmptyNode | range

    @property
    def form(self) -> str:
        return self.cells[1]


@dataclass
class Sentence:
    start: int  # the index of its first word in the document
    line: int = 0  # where its comments or rows begin
    n_words: int = 0
    comments: dict[str, str] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)

    @property
    def starts_document(self) -> bool:
        return "newdoc" in self.comments or "newdoc id" in self.comments

    @property
    def starts_paragraph(self) -> bool:
        return "newpar" in self.comments or "newpar id" in self.comments


def parse_comment(line: str) -> tuple[str, str]:
    key, _, value = line[1:].partition("=")
    return " ".join(key.split()), value.strip()


def read_sentences(source: Source) -> Iterator[list[Sentence]]:
    """The sentences of each document in turn."""
    sentences: list[Sentence] = []
    sentence = Sentence(0)
    for number, line in source.lines():
        is_row = bool(line.strip()) and not line.startswith("#")
        if sentence.rows and not is_row:
            sentences.append(sentence)
            sentence = Sentence(sentence.start + sentence.n_words)
        if line.strip():
            sentence.line = sentence.line or number
        if is_row:
            sentence.rows.append(_row(source, number, line, sentence, len(sentences)))
        elif line.startswith("#"):
            key, value = parse_comment(line)
            if key in ("newdoc", "newdoc id"):
                if sentence.starts_document:  # the one before has no words
                    sentences, sentence = [sentence], Sentence(0, number)
                if sentences:
                    yield sentences
                sentences, sentence.start = [], 0
            sentence.comments[key] = value
    if sentence.rows or sentence.starts_document:
        sentences.append(sentence)
    if sentences:
        yield sentences


def _row(source: Source, number: int, line: str, sentence: Sentence, n_sentences: int) -> Row:
    cells = line.strip().split("\t")
    if len(cells) != N_COLUMNS:
        raise source.error(
            number,
            f"a CoNLL-U row has {N_COLUMNS} columns with tabs between them, and this one has "
            f"{len(cells)}. Mend the row, or name the format if the file is not CoNLL-U.",
        )
    if not cells[1].strip():
        raise source.error(number, "the word is blank. Write _ for an unknown word.")
    match = _ID.fullmatch(cells[0])
    if not match or int(match[1]) != sentence.n_words + (match[2] != "."):
        raise source.error(
            number,
            f"the id {cells[0]!r} does not follow word {sentence.n_words} of the sentence. "
            "Number the words from 1, and end each sentence with a blank line.",
        )
    position = sentence.start + sentence.n_words
    node: int | EmptyNode | range = position
    if match[2] == ".":
        node = EmptyNode(position, n_sentences, int(match[3]), form=cells[1], deps=cells[8])
    elif match[2] == "-":
        node = range(position, sentence.start + int(match[3]))
    else:
        sentence.n_words += 1
    pairs = (item.partition("=") for item in cells[9].split("|") if item != "_")
    return Row(number, cells, {key: value for key, _, value in pairs}, node)
