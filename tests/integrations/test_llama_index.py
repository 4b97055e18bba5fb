import asyncio
import pickle

import pytest

pytest.importorskip("llama_index.core", reason="it comes with the dev extra")

from llama_index.core import Document, MockEmbedding, VectorStoreIndex
from llama_index.core.ingestion import IngestionPipeline
from llama_index.core.ingestion.pipeline import get_transformation_hash
from llama_index.core.node_parser import SentenceWindowNodeParser, TokenTextSplitter
from llama_index.core.schema import MetadataMode

from spacy_coref.integrations.chunking import Chunker
from spacy_coref.integrations.llama_index import CorefSplitter

TEXT = "Ines sold the van. She missed it."


def by_sentence():
    return SentenceWindowNodeParser.from_defaults(lambda text: text.replace(". ", ".|").split("|"))


def short(size=8):
    return TokenTextSplitter(chunk_size=size, chunk_overlap=0)


def test_names_are_embedded_with_the_untouched_text(model):
    source = Document(text=TEXT)
    steps = [CorefSplitter(by_sentence(), model=model), MockEmbedding(embed_dim=4)]
    first, second = IngestionPipeline(transformations=steps).run(documents=[source])
    assert second.text == TEXT[second.start_char_idx : second.end_char_idx] == "She missed it."
    for mode in (MetadataMode.EMBED, MetadataMode.LLM):
        assert second.get_content(mode) == "refers_to: Ines; the van\n\nShe missed it."
    assert (first.next_node.hash, second.ref_doc_id) == (second.hash, source.id_)
    assert source.metadata == {} and source.excluded_embed_metadata_keys == []
    index = VectorStoreIndex([second], embed_model=steps[1])
    assert index.as_retriever().retrieve("Ines")[0].metadata["source_start"] == 19


def test_rewriting_leaves_the_document_as_it_was(model):
    source = Document(text=TEXT)
    splitter = CorefSplitter(by_sentence(), model=model, rewrite={"min_probability": 0})
    _, node = asyncio.run(splitter.acall([source]))
    assert (node.text, node.start_char_idx, node.end_char_idx) == ("Ines missed the van.", 19, 33)
    assert (source.text, node.source_node.hash) == (TEXT, source.hash)


def test_names_can_be_kept_from_the_embedding(model):
    _, node = CorefSplitter(by_sentence(), model=model, embed_names=False)([Document(text=TEXT)])
    assert node.get_content(MetadataMode.EMBED) == "She missed it."
    assert node.metadata["refers_to"] == "Ines; the van"


def test_a_stored_cache_spares_the_model(model, tmp_path, monkeypatch):
    def pipeline():
        return IngestionPipeline(transformations=[CorefSplitter(short(), model=model)])

    nodes = (first := pipeline()).run(documents=[Document(text=TEXT)])
    first.persist(str(tmp_path))
    (second := pipeline()).load(str(tmp_path))
    monkeypatch.delattr(Chunker, "split")
    assert second.run(documents=[Document(text=TEXT)]) == nodes


def test_every_setting_is_in_the_key_of_the_cache(model):
    changes = [{}, {"model": model}, {"scheme": "gum"}, {"rewrite": True}, {"markup": "html"}]
    splitters = [CorefSplitter(short(9)), *(CorefSplitter(short(), **one) for one in changes)]
    assert len({get_transformation_hash([], one) for one in splitters}) == len(splitters)
    assert splitters[0].to_dict()["model_version"] == Chunker().version


def test_it_survives_json_and_pickle(model):
    splitter = CorefSplitter(short(), model=model, rewrite={"brackets": True})
    texts = [node.text for node in splitter([Document(text=TEXT)])]
    for copy in (CorefSplitter.from_json(splitter.to_json()), pickle.loads(pickle.dumps(splitter))):
        assert copy.to_dict() == splitter.to_dict()
        assert [node.text for node in copy([Document(text=TEXT)])] == texts
