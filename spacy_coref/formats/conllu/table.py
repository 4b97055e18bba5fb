"""A CoNLL-U file as tables of rows, one for each document."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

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


@dataclass
class Sentence:
    start: int  # the index of its first word in the document
    line: int = 0  # where its comments or rows begin
    n_words: int = 0
    comments: dict[str, str] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)


class Table:
    def __init__(self, sentences: list[Sentence]) -> None:
        self.sentences = sentences
        self.rows = [row for sentence in sentences for row in sentence.rows]
        self.word_rows = [row for row in self.rows if isinstance(row.node, int)]
        self.empty_nodes = tuple(row.node for row in self.rows if isinstance(row.node, EmptyNode))

    def head(self, words: Iterable[int]) -> int | None:
        """The highest of the words in the dependency tree, or None if they are not parsed."""
        inside = {word for word in words if word in self._parents}
        tops = [word for word in inside if self._parents[word] not in inside]
        return tops[0] if len(tops) == 1 else min(tops, key=self._rank, default=None)

    def _rank(self, word: int) -> tuple[bool, int, int]:
        ancestors = set()  # a broken tree may have a cycle
        ancestor: int | None = word
        while ancestor is not None and ancestor not in ancestors:
            ancestors.add(ancestor)
            ancestor = self._parents.get(ancestor)
        return self.word_rows[word].cells[7] == "punct", len(ancestors), word

    @cached_property
    def _parents(self) -> dict[int, int | None]:
        return {
            row.node: None if row.cells[6] == "0" else sentence.start + int(row.cells[6]) - 1
            for sentence in self.sentences
            for row in sentence.rows
            if isinstance(row.node, int) and row.cells[6].isdecimal() and row.cells[7] != "_"
        }


def parse_comment(line: str) -> tuple[str, str]:
    """`# newdoc` and `# newpar` have those keys, with an id or without one."""
    key, _, value = line[1:].partition("=")
    key = " ".join(key.split())
    return key.removesuffix(" id") if key in ("newdoc id", "newpar id") else key, value.strip()


def read_tables(source: Source) -> Iterator[Table]:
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
            if key == "newdoc":
                if key in sentence.comments:  # the one before has no words
                    sentences, sentence = [sentence], Sentence(0, number)
                if sentences:
                    yield Table(sentences)
                sentences, sentence.start = [], 0
            sentence.comments[key] = value
    if sentence.rows or "newdoc" in sentence.comments:
        sentences.append(sentence)
    if sentences:
        yield Table(sentences)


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
