"""Documents as a new CoNLL-U file, without syntax."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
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
    n_sentences = 0
    for document in documents:
        document = _whole_sentences(without_crossing(document, losses), losses)
        words = tuple(_one_line(word) for word in document.words)
        losses["tabs and line breaks in words"] += sum(map(str.__ne__, words, document.words))
        out.writelines(f"{line}\n" for line in _header(document, entities))
        for lines in _Sentences(replace(document, words=words), entities).lines():
            n_sentences += 1
            out.writelines(f"{line}\n" for line in (f"# sent_id = {n_sentences}", *lines, ""))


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

    def lines(self) -> Iterator[list[str]]:
        for number, sentence in enumerate(sentences_of(self._document)):
            yield [*self._comments(sentence), *self._rows(number, sentence)]

    def _written_tokens(self, sentence: range) -> Iterator[tuple[range, str]]:
        start = sentence.start
        while start < sentence.stop:
            token = self._tokens.get(start)
            words = range(start, token.end if token else start + 1)
            yield words, token.form if token else self._document.words[start]
            start = words.stop

    def _comments(self, sentence: range) -> Iterator[str]:
        if sentence.start and self._spaces[sentence.start - 1] == PARAGRAPH_BREAK:
            yield "# newpar"
        if speaker := self._speakers[sentence.start]:
            yield f"# speaker = {_one_line(speaker)}"
        tokens = self._written_tokens(sentence)
        text = "".join(form + " " * bool(self._spaces[words[-1]]) for words, form in tokens)
        yield f"# text = {text.rstrip()}"

    def _rows(self, number: int, sentence: range) -> Iterator[str]:
        yield from self._empty_rows(number, sentence, sentence.start)
        for words, form in self._written_tokens(sentence):
            spacing = self._spacing(words, sentence)
            if words.start in self._tokens:
                first = words.start - sentence.start + 1
                yield _row(f"{first}-{first + len(words) - 1}", form, spacing)
                spacing = []
            for word in words:
                misc = [*self._entities.get(word, ()), *spacing]
                if self._speakers[word] != self._speakers[sentence.start]:
                    misc.append(f"Speaker={quote(self._speakers[word])}")
                # Tools want a head even where there is no tree.
                yield _row(
                    str(word - sentence.start + 1), self._document.words[word], misc, head="0"
                )
                yield from self._empty_rows(number, sentence, word + 1)

    def _empty_rows(self, number: int, sentence: range, position: int) -> Iterator[str]:
        for node in self._empty_nodes.get((number, position), ()):
            label = f"{position - sentence.start}.{node.number}"
            yield _row(label, node.form, self._entities.get(node, ()), deps=node.deps)

    def _spacing(self, words: range, sentence: range) -> list[str]:
        misc = []
        space = self._spaces[words[-1]]
        ends_paragraph = space == PARAGRAPH_BREAK and words.stop == sentence.stop < len(
            self._spaces
        )
        if not space:
            misc.append("SpaceAfter=No")
        elif space != " " and not ends_paragraph:
            misc.append(f"SpacesAfter={_escape(space)}")
        if words.start == 0 and self._document.leading_space:
            misc.append(f"SpacesBefore={_escape(self._document.leading_space)}")
        return misc


def _row(label: str, form: str, misc: Sequence[str], head: str = "_", deps: str = "_") -> str:
    return "\t".join([label, form, *"____", head, "_", deps, "|".join(sorted(misc)) or "_"])


def _escape(space: str) -> str:
    return "".join(SPACE_ESCAPES.get(character, f"\\u{ord(character):04X}") for character in space)


def _one_line(text: str) -> str:
    return " ".join(text.replace("\t", " ").splitlines())
