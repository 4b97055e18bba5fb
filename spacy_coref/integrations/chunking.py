"""What the three splitters share: a whole document is read, and its chunks are told of it."""

import hashlib
import re
import threading
import warnings
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from importlib.metadata import version
from typing import Any, Generic, TypeVar

from spacy.tokens import Doc

from spacy_coref.annotations.clusters import DEFAULT_PREFIX
from spacy_coref.annotations.index import read_index
from spacy_coref.annotations.unnamed import find_unnamed
from spacy_coref.batch.model import Model
from spacy_coref.batch.texts import Text, batches, read_record
from spacy_coref.document import CorefError
from spacy_coref.formats.markup import HTML, NONE, check_markup, markup_in_name
from spacy_coref.integrations.locating import locate_chunks
from spacy_coref.rewriting.forms import MAX_WORDS
from spacy_coref.rewriting.options import Options
from spacy_coref.storage.catalogue import MANIFEST, choose_model, find_model
from spacy_coref.view import CorefView

NAMES_KEY, START_KEY, END_KEY = "refers_to", "source_start", "source_end"
# Where the frameworks' loaders put a file's name.
_FILE_KEYS = ("source", "file_path", "file_name")
_STARTS_WITH_TAG = re.compile(r"[\ufeff\s]*<")
# A pipeline's memory zone cannot be shared between threads.
_RUNNING = threading.RLock()

_Piece = TypeVar("_Piece")


@dataclass(frozen=True)
class Source:
    text: str
    metadata: Mapping[str, Any]


@dataclass(frozen=True)
class Chunk(Generic[_Piece]):
    piece: _Piece  # as the user's splitter made it
    text: str
    place: tuple[int, int] | None  # in the source. None if the splitter has reworded it
    names: Sequence[str] = ()

    @property
    def metadata(self) -> dict[str, str | int]:
        """Only strings and whole numbers, which every vector store takes and which hash alike."""
        place = {START_KEY: self.place[0], END_KEY: self.place[1]} if self.place else {}
        return {**place, **({NAMES_KEY: "; ".join(self.names)} if self.names else {})}

    @property
    def named_text(self) -> str:
        """With no label, which an embedding would take for a part of the chunk's subject."""
        return f"{self.text}\n\n{self.metadata[NAMES_KEY]}" if self.names else self.text


@dataclass(frozen=True)
class Chunker:
    """The settings are plain values, so that a splitter can be pickled and written as JSON."""

    model: str | None = None
    scheme: str | None = None
    lang: str | None = None
    markup: str | None = None
    rewrite: bool | Mapping[str, Any] = False
    embed_names: bool = True
    # Changes with the weights and with this package, and so ends the life of cached chunks.
    version: str = field(init=False)

    def __post_init__(self) -> None:
        if self.markup is not None:
            check_markup(self.markup)
        try:
            Options(**self._options)
        except TypeError as error:
            raise CorefError(f"`rewrite` takes the options of resolve(): {error}") from None
        object.__setattr__(self, "version", _version(self.model, self.lang))

    @property
    def _options(self) -> Mapping[str, Any]:
        return {} if isinstance(self.rewrite, bool) else self.rewrite

    def load(self) -> Model:
        model = _shared(Model(self.model, self.scheme, lang=self.lang), self.version)
        with _RUNNING:
            _ = model.nlp
        return model

    def split(
        self, sources: Sequence[Source], split: Callable[[int, str], Sequence[tuple[_Piece, str]]]
    ) -> list[list[Chunk[_Piece]]]:
        """`split` gets a source's position and the text to split, and gives pieces with texts."""

        def refuse(text: Text, error: CorefError) -> None:
            raise error

        chunks: list[list[Chunk[_Piece]]] = []
        for batch in batches([self._text(source, n) for n, source in enumerate(sources, 1)]):
            with _RUNNING:
                for text, doc in self.load().run(batch, refuse):
                    chunks.append(list(self.chunks(text, doc, partial(split, len(chunks)))))
        return chunks

    def _text(self, source: Source, number: int) -> Text:
        file = next((str(source.metadata[k]) for k in _FILE_KEYS if source.metadata.get(k)), None)
        markup = self.markup or markup_in_name(file or "")
        # Most loaders of HTML have taken the tags out already.
        if markup == HTML and not (self.markup or _STARTS_WITH_TAG.match(source.text)):
            markup = NONE
        return read_record({"text": source.text}, "text", file or f"document {number}", markup)

    def chunks(
        self, source: Text, doc: Doc, split: Callable[[str], Sequence[tuple[_Piece, str]]]
    ) -> Iterator[Chunk[_Piece]]:
        """Those of one text that the model has read."""
        # Rewriting comes first, so that no chunk outgrows the splitter's limit.
        rewritten = None if self.rewrite is False else CorefView(doc).resolve(**self._options)
        text, edits = (rewritten.text, rewritten.edits) if rewritten else (source.text, ())
        pieces, index = split(text), read_index(doc, DEFAULT_PREFIX)
        places = locate_chunks(text, [own for _, own in pieces])
        n_lost = 0
        for (piece, own), place in zip(pieces, places, strict=True):
            if place is None:
                n_lost += bool(own.strip())
                yield Chunk(piece, own, None)
                continue
            start, end = rewritten.to_source(*place) if rewritten else place
            first, last = (bisect_left(edits, at, key=lambda e: e.new_start) for at in place)
            # The splitter may have cut a name in two.
            written = {edit.cluster for edit in edits[first:last] if edit.new_end <= place[1]}
            span = doc.char_span(start, end, alignment_mode="expand")
            unnamed = find_unnamed(span, index) if span else {}
            names = (name for n, name in unnamed.items() if n not in written and _adds(name, own))
            yield Chunk(piece, own, (start, end), list(dict.fromkeys(names)))
        if n_lost:
            warnings.warn(
                f"{source.place}: {n_lost} of {len(pieces)} chunks are not in the text, so they "
                "get no offsets and no names. Use a splitter that keeps the words as they are.",
                stacklevel=1,
            )


def _adds(name: str, text: str) -> bool:
    """The model may have missed the mention by which a chunk has the name already."""
    is_there = name in text and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text)
    return len(name.split()) <= MAX_WORDS and not is_there


@lru_cache(maxsize=2)
def _shared(model: Model, version: str) -> Model:
    """Equal settings give the same object, and with it the weights that it has loaded."""
    return model


def _version(model: str | None, lang: str | None) -> str:
    folder, digest = find_model(choose_model(model, lang)), hashlib.sha256()
    # Training changes the head too, and that is small.
    for path in sorted([*folder.rglob(MANIFEST), *folder.rglob("head.safetensors")]):
        digest.update(path.read_bytes())
    return f"{version('spacy-neural-coref')}+{digest.hexdigest()[:12]}"
