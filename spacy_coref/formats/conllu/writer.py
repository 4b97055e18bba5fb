"""Documents as a new CoNLL-U file, without syntax."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from typing import TextIO
from urllib.parse import quote

from spacy_coref.document import Document, EmptyNode
from spacy_coref.formats.conllu.brackets import EntityWriter
from spacy_coref.formats.conllu.reader import PARAGRAPH_BREAK, SPACE_ESCAPES
from spacy_coref.formats.losses import Losses, without_crossing
from spacy_coref.formats.sentences import sentences_of, uncrossed
from spacy_coref.formats.spacing import spaces_of


def write_conllu(documents: Iterable[Document], out: TextIO, losses: Losses) -> None:
    documents = list(documents)  # the first lines declare the attributes of them all
    entities = EntityWriter(documents)
    ids = count(1)
    for document in documents:
        document = _whole_sentences(without_crossing(document, losses), losses)
        words = tuple(_one_line(word) for word in document.words)
        losses["tabs and line breaks in words"] += sum(map(str.__ne__, words, document.words))
        out.writelines(f"{line}\n" for line in _header(document, entities))
        sentences = _Sentences(replace(document, words=words), entities)
        for number, sentence in enumerate(sentences_of(document)):
            out.write(f"# sent_id = {next(ids)}\n")
            out.writelines(f"{line}\n" for line in sentences.lines(number, sentence))


def _whole_sentences(document: Document, losses: Losses) -> Document:
    """CorefUD's tools refuse a mention that crosses sentences, so those sentences are joined."""
    # Empty nodes are numbered by sentence, and only CoNLL-U can have brought them.
    if document.sentence_starts is None or document.empty_nodes:
        return document
    starts = uncrossed(document.sentence_starts, document)
    losses["sentence boundaries inside a mention"] += len(document.sentence_starts) - len(starts)
    return replace(document, sentence_starts=starts)


def _header(document: Document, entities: EntityWriter) -> Iterator[str]:
    yield f"# newdoc id = {_one_line(document.name)}" if document.name else "# newdoc"
    yield entities.declaration
    facts = {
        "genre": document.genre,
        "scheme": document.scheme,
        "partial": document.partial and "yes",
    }
    yield from (f"# meta::{key} = {_one_line(value)}" for key, value in facts.items() if value)


class _Sentences:
    """The lines of one document's sentences."""

    def __init__(self, document: Document, entities: EntityWriter) -> None:
        self._document = document
        self._spaces = spaces_of(document)
        self._speakers = document.speakers or ("",) * len(document.words)
        self._entities = entities.attributes(document)
        self._tokens = {token.start: token for token in document.multiword_tokens}
        self._empty_nodes: dict[tuple[int, int], list[EmptyNode]] = defaultdict(list)
        for node in sorted(document.empty_nodes):
            self._empty_nodes[node.sentence, node.position].append(node)

    def lines(self, number: int, sentence: range) -> Iterator[str]:
        if sentence.start and self._spaces[sentence.start - 1] == PARAGRAPH_BREAK:
            yield "# newpar"
        if speaker := self._speakers[sentence.start]:
            yield f"# speaker = {_one_line(speaker)}"
        text, rows = "", self._empty_rows(number, sentence, sentence.start)
        end = sentence.start  # of the last written token, which may have several words
        for label, word in enumerate(sentence, 1):
            form, misc = self._document.words[word], list(self._entities.get(word, ()))
            if word >= end:
                token = self._tokens.get(word)
                end = token.end if token else word + 1
                text += (token.form if token else form) + " " * bool(self._spaces[end - 1])
                spacing = self._spacing(word, end, sentence)
                if token:
                    rows.append(_row(f"{label}-{end - sentence.start}", token.form, spacing))
                else:
                    misc += spacing
            if self._speakers[word] != speaker:
                misc.append(f"Speaker={quote(self._speakers[word])}")
            rows.append(_row(str(label), form, misc, head="0"))  # tools want one, tree or no tree
            rows += self._empty_rows(number, sentence, word + 1)
        yield from (f"# text = {text.rstrip()}", *rows, "")

    def _empty_rows(self, number: int, sentence: range, position: int) -> list[str]:
        label = position - sentence.start
        return [
            _row(f"{label}.{node.number}", node.form, self._entities.get(node, ()), deps=node.deps)
            for node in self._empty_nodes.get((number, position), ())
        ]

    def _spacing(self, start: int, end: int, sentence: range) -> Iterator[str]:
        space = self._spaces[end - 1]
        ends_paragraph = space == PARAGRAPH_BREAK and end == sentence.stop < len(self._spaces)
        if space != " " and not ends_paragraph:
            yield f"SpacesAfter={_escape(space)}" if space else "SpaceAfter=No"
        if start == 0 and self._document.leading_space:
            yield f"SpacesBefore={_escape(self._document.leading_space)}"


def _row(label: str, form: str, misc: Iterable[str], head: str = "_", deps: str = "_") -> str:
    return "\t".join([label, form, *"____", head, "_", deps, "|".join(sorted(misc)) or "_"])


def _escape(space: str) -> str:
    return "".join(SPACE_ESCAPES.get(character, f"\\u{ord(character):04X}") for character in space)


def _one_line(text: str) -> str:
    return " ".join(text.replace("\t", " ").splitlines())
