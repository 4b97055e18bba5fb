import pytest
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_coref.annotations.docbin import read_corpus, write_docbin
from spacy_coref.annotations.documents import to_doc, to_document
from spacy_coref.document import Cluster, CorefError, Document, Mention


def test_unusual_whitespace_becomes_tokens():
    clusters = (Cluster("1", (Mention(0, 2), Mention(2, 3))),)
    spaces = ("  ", "\n\n", "")
    document = Document("d", ("the", "van", "It"), clusters, spaces, (0, 2), leading_space="\t")
    doc = to_doc(document, Vocab(), prefix="gold")
    assert [token.text for token in doc] == ["\t", "the", " ", "van", "\n\n", "It"]
    assert [span.text for span in doc.spans["gold_1"]] == ["the  van", "It"]
    assert [sentence.text for sentence in doc.sents] == ["\tthe  van\n\n", "It"]
    assert to_document(doc, prefix="gold") == document


def test_what_a_doc_cannot_hold_is_counted(load, spanish, quoted, tmp_path):
    losses = write_docbin([load("a.conllu", spanish)], tmp_path / "a.spacy")
    (document,) = read_corpus(tmp_path / "a.spacy")
    assert quoted(document) == [["Inés"], ["el barco"], ["Todos"]]
    assert document.clusters[2].parts == ("1",)
    assert losses == {
        "mentions of empty nodes alone": 1,
        "discontinuous mentions": 1,
        "parts of split antecedents": 1,
        "empty nodes": 1,
        "multiword tokens (their words are kept)": 1,
        "mention heads": 5,
        "mention attributes": 1,
    }


@pytest.mark.parametrize("first", [0, 1])
def test_data_prepared_for_spacy_experimental(tmp_path, quoted, first):
    doc = Doc(Vocab(), words=["The", "van", "\n", "it", "Ines"])
    doc.spans[f"coref_clusters_{first}"] = [doc[3:4], doc[0:3]]
    doc.spans[f"coref_clusters_{first + 1}"] = [doc[4:5]]
    doc.spans[f"coref_head_clusters_{first}"] = [doc[1:2], doc[3:4]]
    DocBin(docs=[doc, Doc(Vocab(), words=["Rain"])]).to_disk(tmp_path / "a.spacy")
    assert [quoted(d) for d in read_corpus(tmp_path)] == [[["The van", "it"], ["Ines"]], []]


def test_no_clusters_differs_from_not_annotated(tmp_path):
    write_docbin([Document("d", ("Rain",))], tmp_path / "empty.spacy")
    assert [d.clusters for d in read_corpus(tmp_path / "empty.spacy")] == [()]
    DocBin(docs=[Doc(Vocab(), words=["Rain"])]).to_disk(tmp_path / "plain.spacy")
    with pytest.raises(CorefError, match=r"plain\.spacy has no coreference"):
        list(read_corpus(tmp_path / "plain.spacy"))


@pytest.mark.parametrize("size", [0, 40])
def test_a_truncated_file_is_named(tmp_path, size):
    write_docbin([Document("d", ("Rain",))], path := tmp_path / "a.spacy")
    path.write_bytes(path.read_bytes()[:size])
    with pytest.raises(CorefError, match=r"a\.spacy is not a DocBin"):
        list(read_corpus(path))
