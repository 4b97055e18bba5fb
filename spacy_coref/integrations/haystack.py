"""`CorefSplitter` for Haystack."""

from dataclasses import asdict, replace
from typing import Any

from spacy_coref.document import CorefError
from spacy_coref.integrations import extra
from spacy_coref.integrations.chunking import Chunk, Chunker, Source

with extra("haystack"):
    from haystack import Document, component, default_from_dict, default_to_dict
    from haystack.core.serialization import component_to_dict

__all__ = ["CorefSplitter"]


@component
class CorefSplitter:
    """Splits documents, and tells each chunk the names that it refers to and lacks.

    splitter: a component that takes and gives `documents`, such as `DocumentSplitter`
    """

    def __init__(
        self,
        splitter: Any,
        *,
        model: str | None = None,
        scheme: str | None = None,
        lang: str | None = None,
        markup: str | None = None,
        rewrite: bool | dict[str, Any] = False,
        embed_names: bool = True,
    ) -> None:
        if not hasattr(splitter, "run"):
            raise CorefError(f"{splitter!r} is no component. Give one of Haystack's splitters.")
        self.splitter = splitter
        self._chunker = Chunker(model, scheme, lang, markup, rewrite, embed_names)

    def warm_up(self) -> None:
        """A pipeline calls this on every run. The weights are read only once."""
        if hasattr(self.splitter, "warm_up"):
            self.splitter.warm_up()
        self._chunker.load()

    @component.output_types(documents=list[Document])
    def run(self, documents: list[Document]) -> dict[str, list[Document]]:
        def split(number: int, text: str) -> list[tuple[Document, str]]:
            source = documents[number]
            # The id stays, as it becomes the chunks' `source_id`.
            copy = replace(source, content=source.content and text, meta=dict(source.meta))
            pieces = self.splitter.run(documents=[copy])["documents"]
            return [(piece, piece.content or "") for piece in pieces]

        sources = [Source(document.content or "", document.meta) for document in documents]
        result = []
        for chunks in self._chunker.split(sources, split):
            made = [self._document(chunk) for chunk in chunks]
            ids = {chunk.piece.id: new.id for chunk, new in zip(chunks, made, strict=True)}
            result += [replace(new, meta=_with_ids(new.meta, ids)) for new in made]
        return {"documents": result}

    def to_dict(self) -> dict[str, Any]:
        settings = {key: value for key, value in asdict(self._chunker).items() if key != "version"}
        splitter = component_to_dict(self.splitter, "splitter")
        return default_to_dict(self, splitter=splitter, **settings)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "CorefSplitter":
        return default_from_dict(cls, data)

    def _document(self, chunk: Chunk[Document]) -> Document:
        meta, content = chunk.piece.meta | chunk.metadata, chunk.piece.content
        if self._chunker.embed_names:
            # Embedders and keyword search read nothing but the content, unless they are told to.
            content = content and chunk.named_text
            # Haystack joins neighbours by these and by their lengths, and would cut text out.
            meta = {k: v for k, v in meta.items() if k not in ("split_idx_start", "_split_overlap")}
        # An empty id is made anew from the content and the metadata.
        return replace(chunk.piece, id="", content=content, meta=meta)


def _with_ids(value: Any, ids: dict[str, str], key: str = "") -> Any:
    """Splitters tie chunks to their neighbours, parents and children by id."""
    if isinstance(value, dict):
        return {own: _with_ids(item, ids, own) for own, item in value.items()}
    if isinstance(value, list):
        return [_with_ids(item, ids) for item in value]
    return ids.get(value, value) if isinstance(value, str) and key != "source_id" else value
