"""`CorefSplitter` for LlamaIndex."""

import asyncio
from collections.abc import Sequence
from typing import Any

from spacy_coref.integrations import extra
from spacy_coref.integrations.chunking import END_KEY, NAMES_KEY, START_KEY, Chunk, Chunker, Source

with extra("llama-index"):
    from llama_index.core.bridge.pydantic import ConfigDict, SerializeAsAny
    from llama_index.core.node_parser.loading import load_parser
    from llama_index.core.schema import BaseNode, TextNode, TransformComponent

__all__ = ["CorefSplitter"]


class CorefSplitter(TransformComponent):
    """Splits documents, and tells each node the names that it refers to and lacks.

    Every setting is a field, because the fields are the key of an ingestion pipeline's cache.
    """

    model_config = ConfigDict(extra="forbid", protected_namespaces=())

    splitter: SerializeAsAny[TransformComponent]
    model: str | None = None
    scheme: str | None = None
    lang: str | None = None
    markup: str | None = None
    rewrite: bool | dict[str, Any] = False
    embed_names: bool = True
    model_version: str = ""  # always that of the installed model, whatever is given

    def __init__(self, splitter: TransformComponent | dict[str, Any], **settings: Any) -> None:
        parser = _load(splitter) if isinstance(splitter, dict) else splitter
        super().__init__(splitter=parser, **settings)
        self.model_version = self._chunker().version

    @classmethod
    def class_name(cls) -> str:
        return "CorefSplitter"

    def __call__(self, nodes: Sequence[BaseNode], **kwargs: Any) -> list[BaseNode]:
        def split(number: int, text: str) -> list[tuple[BaseNode, str]]:
            node = nodes[number].model_copy(deep=True)
            if text != node.get_content():
                node.set_content(text)
            return [(piece, piece.get_content()) for piece in self.splitter([node], **kwargs)]

        sources = [Source(node.get_content(), node.metadata) for node in nodes]
        result = []
        for source, chunks in zip(nodes, self._chunker().split(sources, split), strict=True):
            pieces = [self._node(chunk) for chunk in chunks]
            _relate(pieces, source)
            result += pieces
        return result

    async def acall(self, nodes: Sequence[BaseNode], **kwargs: Any) -> list[BaseNode]:
        return await asyncio.to_thread(self, nodes, **kwargs)

    def _chunker(self) -> Chunker:
        settings = (self.model, self.scheme, self.lang, self.markup, self.rewrite, self.embed_names)
        return Chunker(*settings)

    def _node(self, chunk: Chunk[BaseNode]) -> BaseNode:
        node, offsets = chunk.piece, [START_KEY, END_KEY]
        node.metadata = node.metadata | chunk.metadata
        hidden = offsets if self.embed_names else [*offsets, NAMES_KEY]
        node.excluded_embed_metadata_keys = [*node.excluded_embed_metadata_keys, *hidden]
        node.excluded_llm_metadata_keys = [*node.excluded_llm_metadata_keys, *offsets]
        if isinstance(node, TextNode):
            node.start_char_idx, node.end_char_idx = chunk.place or (None, None)
        return node


def _load(saved: dict[str, Any]) -> TransformComponent:
    """LlamaIndex saves only the name of a parser's `id_func`, and cannot read that back."""
    function = saved.get("id_func")
    is_default = isinstance(function, dict) and function.get("id_func_name") == "default_id_func"
    return load_parser({k: v for k, v in saved.items() if not (is_default and k == "id_func")})


def _relate(nodes: list[BaseNode], source: BaseNode) -> None:
    """A relationship holds the other node's hash and metadata, which have changed since."""
    infos = {node.node_id: node.as_related_node_info() for node in [*nodes, source]}
    for node in nodes:
        for kind, other in node.relationships.items():
            node.relationships[kind] = (
                [infos.get(one.node_id, one) for one in other]
                if isinstance(other, list)
                else infos.get(other.node_id, other)
            )
