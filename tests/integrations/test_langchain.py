# ruff: noqa: E402
import pickle

import pytest

splitters = pytest.importorskip("langchain_text_splitters", reason="it comes with the dev extra")

from langchain_core.documents import Document
from langchain_core.embeddings import DeterministicFakeEmbedding
from langchain_core.indexing import InMemoryRecordManager, index
from langchain_core.vectorstores import InMemoryVectorStore

from spacy_coref.document import CorefError
from spacy_coref.integrations.langchain import CorefSplitter

TEXT = "Ines sold the van. She missed it."


def short():
    return splitters.RecursiveCharacterTextSplitter(chunk_size=18, chunk_overlap=0)


def test_names_are_embedded_with_the_untouched_text(model):
    source = Document(TEXT, id="7", metadata={"source": "a.txt"})
    splitter = pickle.loads(pickle.dumps(CorefSplitter(short(), model=model)))
    first, second = splitter.split_documents(iter([source, Document("")]))
    assert first.page_content == "Ines sold the van."
    assert second.page_content == "She missed it.\n\nInes; the van"
    assert second.metadata == {
        "source": "a.txt",
        "source_id": "7",
        "source_start": 19,
        "source_end": 33,
        "refers_to": "Ines; the van",
    }
    assert source == Document(TEXT, id="7", metadata={"source": "a.txt"})


def test_rewritten_chunks_keep_to_the_limit(model):
    splitter = CorefSplitter(
        short(), model=model, rewrite={"min_probability": 0}, embed_names=False
    )
    chunks = splitter.transform_documents([Document(TEXT)])
    assert [c.page_content for c in chunks] == ["Ines sold the van.", "Ines missed the", "van."]


def test_offsets_are_right_where_those_of_the_splitter_are_not(model):
    text = " ".join(f"word{number}" for number in range(60))
    by_words = splitters.RecursiveCharacterTextSplitter(
        chunk_size=10,
        chunk_overlap=4,
        length_function=lambda t: len(t.split()),
        add_start_index=True,
    )
    assert -1 in [chunk.metadata["start_index"] for chunk in by_words.create_documents([text])]
    splitter = CorefSplitter(by_words, model=model, embed_names=False)
    for chunk in splitter.transform_documents([Document(text)]):
        assert (
            text[chunk.metadata["start_index"] : chunk.metadata["source_end"]] == chunk.page_content
        )


@pytest.mark.parametrize(
    ("file", "text", "kind", "header"),
    [
        ("a.md", "#\n\n**Ines** sold the van. She missed it.", "MarkdownHeaderTextSplitter", "#"),
        ("a.html", f"<h1></h1><p>{TEXT}</p>", "HTMLHeaderTextSplitter", "h1"),
    ],
)
def test_a_splitter_by_headers_and_then_one_by_length(model, file, text, kind, header):
    by_sentence = splitters.CharacterTextSplitter(
        ". ", keep_separator="end", chunk_size=24, chunk_overlap=0
    )
    splitter = CorefSplitter(
        [getattr(splitters, kind)([(header, "title")]), by_sentence], model=model
    )
    metadata = splitter.transform_documents([Document(text, metadata={"source": file})])[
        -1
    ].metadata
    assert (metadata["source"], metadata["refers_to"]) == (file, "Ines; the van")
    assert text[metadata["source_start"] : metadata["source_end"]] == "She missed it."


def test_nothing_is_indexed_twice(model):
    store, records = (
        InMemoryVectorStore(DeterministicFakeEmbedding(size=4)),
        InMemoryRecordManager("a"),
    )

    def run():
        chunks = CorefSplitter(short(), model=model).transform_documents([Document(TEXT, id="7")])
        options = {"cleanup": "incremental", "source_id_key": "source_id", "key_encoder": "sha256"}
        return index(chunks, records, store, **options)

    assert [run()["num_added"], run()["num_added"]] == [2, 0]


def test_what_is_no_splitter_is_refused():
    with pytest.raises(CorefError, match="no splitter"):
        CorefSplitter("en_coref_fast")


def test_a_splitter_may_give_strings(model):
    class Halves:
        def split_text(self, text):
            return [text[:18], text[19:]]

    _, second = CorefSplitter(Halves(), model=model).split_documents([Document(TEXT)])
    assert second.page_content == "She missed it.\n\nInes; the van"
