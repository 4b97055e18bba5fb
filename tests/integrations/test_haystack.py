import pytest
from haystack import Document, Pipeline
from haystack.components.preprocessors import DocumentSplitter, HierarchicalDocumentSplitter
from haystack.components.retrievers import InMemoryBM25Retriever, SentenceWindowRetriever
from haystack.document_stores.in_memory import InMemoryDocumentStore
from haystack.telemetry import _telemetry

from spacy_coref.document import CorefError
from spacy_coref.integrations.haystack import CorefSplitter
from spacy_coref.pipeline import loader

TEXT = "Ines sold the van. She missed it."


def split(splitter, **settings):
    return CorefSplitter(splitter, **settings).run([Document(content=TEXT)])["documents"]


def by_sentence():
    return DocumentSplitter(split_by="period", split_length=1)


def test_these_tests_report_nothing():
    assert _telemetry.telemetry is None


def test_a_chunk_is_found_by_a_name_that_it_lacks(model):
    store = InMemoryDocumentStore()
    store.write_documents(split(by_sentence(), model=model))
    found = InMemoryBM25Retriever(store, top_k=1).run("Ines missed van")["documents"]
    assert found[0].content == " She missed it.\n\nInes; the van"
    assert TEXT[found[0].meta["source_start"] : found[0].meta["source_end"]] == " She missed it."
    assert found[0].meta["source_id"] == Document(content=TEXT).id
    (window,) = SentenceWindowRetriever(store, 1).run(found)["context_windows"]
    assert "Ines sold the van." in window and "She missed it." in window


def test_an_id_follows_the_new_content(model):
    for chunk in split(by_sentence(), model=model):
        assert chunk.id == Document(content=chunk.content, meta=chunk.meta).id


def test_chunks_still_know_their_relatives(model):
    overlapping = DocumentSplitter(split_length=4, split_overlap=1)
    first, second = split(overlapping, model=model, embed_names=False)
    assert first.meta["_split_overlap"][0]["doc_id"] == second.id
    root, *leaves = split(HierarchicalDocumentSplitter({4}), model=model)
    assert root.meta["__children_ids"] == [leaf.id for leaf in leaves]
    assert [(leaf.meta["__parent_id"], leaf.meta["source_start"]) for leaf in leaves] == [
        (root.id, 0),
        (root.id, 19),
    ]


def test_a_saved_pipeline_runs_and_loads_its_model_once(model, monkeypatch):
    pipeline = Pipeline()
    splitter = CorefSplitter(by_sentence(), model=model, rewrite={"min_probability": 0})
    pipeline.add_component("split", splitter)
    inputs = {"documents": [Document(content=TEXT)]}
    chunks = pipeline.run(inputs)["split"]["documents"]
    assert chunks[1].content == " Ines missed the van."
    monkeypatch.delattr(loader, "load_pipeline")
    loaded = Pipeline.loads(pipeline.dumps(), allowed_modules=["spacy_coref.*"])
    assert loaded.run(inputs)["split"]["documents"] == chunks


def test_what_is_no_splitter_is_refused():
    with pytest.raises(CorefError, match="no component"):
        CorefSplitter("en_coref_fast")
