"""`CorefSplitter` for LangChain."""

from collections.abc import Iterable, Sequence
from typing import Any

from spacy_coref.document import CorefError
from spacy_coref.integrations import extra
from spacy_coref.integrations.chunking import Chunk, Chunker, Source

with extra("langchain"):
    from langchain_core.documents import BaseDocumentTransformer, Document

__all__ = ["CorefSplitter"]


class CorefSplitter(BaseDocumentTransformer):
    """Splits documents, and tells each chunk the names that it refers to and lacks.

    splitter: a text splitter or other document transformer, or a list of them to run in turn
    settings: `model`, `scheme`, `lang`, `markup`, `rewrite` and `embed_names`
    """

    def __init__(self, splitter: Any, **settings: Any) -> None:
        self.splitters = list(splitter) if isinstance(splitter, list | tuple) else [splitter]
        for one in self.splitters:
            if not (isinstance(one, BaseDocumentTransformer) or hasattr(one, "split_text")):
                raise CorefError(f"{one!r} is no splitter. Give one of LangChain's text splitters.")
        self._chunker = Chunker(**settings)

    def transform_documents(self, documents: Sequence[Document], **kwargs: Any) -> list[Document]:
        def split(number: int, text: str) -> list[tuple[Document, str]]:
            pieces = [documents[number].model_copy(update={"page_content": text})]
            for splitter in self.splitters:
                pieces = [part for piece in pieces for part in _split(splitter, piece)]
            return [(piece, piece.page_content) for piece in pieces]

        sources = [Source(document.page_content, document.metadata) for document in documents]
        found = zip(documents, self._chunker.split(sources, split), strict=True)
        return [self._document(chunk, source) for source, chunks in found for chunk in chunks]

    def split_documents(self, documents: Iterable[Document]) -> list[Document]:
        return self.transform_documents(list(documents))

    def _document(self, chunk: Chunk[Document], source: Document) -> Document:
        metadata = chunk.piece.metadata | chunk.metadata
        if source.id is not None:
            metadata["source_id"] = source.id
        if chunk.place and "start_index" in metadata:
            metadata["start_index"] = chunk.place[0]
        # A vector store embeds nothing but the content.
        content = chunk.named_text if self._chunker.embed_names else chunk.text
        return Document(content, metadata=metadata)


def _split(splitter: Any, document: Document) -> Sequence[Document]:
    if isinstance(splitter, BaseDocumentTransformer):
        return splitter.transform_documents([document])
    # The splitters by headers take a string, and so lose the metadata.
    pieces = splitter.split_text(document.page_content)
    pieces = [Document(one) if isinstance(one, str) else one for one in pieces]
    return [Document(one.page_content, metadata=document.metadata | one.metadata) for one in pieces]
