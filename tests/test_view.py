import gc
import json
import weakref
from itertools import pairwise

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_coref.annotations import index
from spacy_coref.annotations.clusters import Link, StoredCluster, set_clusters
from spacy_coref.display.cast_rows import cast_rows
from spacy_coref.document import CorefError
from spacy_coref.view import CorefView, register_extensions


@pytest.fixture(scope="module")
def english():
    register_extensions()
    register_extensions()
    return spacy.blank("en")


def siblings(nlp):
    doc = nlp("Omar rang his sister. She and Omar Lind met. They left.")
    omar = StoredCluster([(0, 1), (2, 3), (7, 9)], [None, Link(0, 0.75), Link(0, 0.5)])
    sister = StoredCluster([(2, 4), (5, 6)], [None, Link(0, 0.25)])
    set_clusters(doc, [omar, sister, StoredCluster([(11, 12)], parts=[0, 1])])
    return doc


def novel(nlp, n_scenes=400):
    doc = Doc(nlp.vocab, words=["Ines", "sat", ".", "She", "rose", "."] * n_scenes)
    starts = range(0, len(doc), 6)
    set_clusters(doc, [StoredCluster([(n, n + 1), (n + 3, n + 4)]) for n in starts])
    return doc


def test_clusters(english):
    omar, sister, both = siblings(english)._.coref.clusters
    assert [mention.text for mention in omar.mentions] == ["Omar", "his", "Omar Lind"]
    assert [cluster.main.text for cluster in (omar, sister)] == ["Omar Lind", "his sister"]
    assert omar.probabilities == [None, 0.75, 0.5]
    assert omar.antecedents == [None, omar[0], omar[0]]
    assert (both.parts, omar.parts, both.probabilities) == ([omar, sister], [], [None])


@pytest.mark.parametrize(
    ("language", "mentions", "main"),
    [
        ("en", "she|the poet|Lind|Ines Lind|her", "Ines Lind"),
        ("en", "She|a poet from Lyon|the poet", "a poet from Lyon"),
        ("en", "the owner of Norvel|Ines", "Ines"),
        ("en", "Omar's|he|Omar", "Omar"),
        ("en", "Dr. Lind|Ines Lind", "Ines Lind"),
        ("en", "Ines|Ines|Ada Osei|Ines", "Ines"),
        ("en", "NRC|NRC|NRC|the Nordic Rowing Club", "the Nordic Rowing Club"),
        ("en", "it|the US", "the US"),
        ("en", "his aunt|the pilot", "the pilot"),
        ("en", "the captain|he|Sir", "the captain"),
        ("en", "Mithter Vane|Vane" + "|Mr. Vane" * 30, "Mr. Vane"),
        ("en", "Dear Pip|Pip", "Pip"),
        ("en", "Dearest Meg|Meg", "Meg"),
        ("en", "Polly|Aunt Polly", "Aunt Polly"),
        ("en", "a teacher|Mademoiselle", "a teacher"),
        ("en", "GM|GM|GM|General Motors", "General Motors"),
        ("en", "She|her|herself", "She"),
        ("nl", "Zij|de dichter|haar", "de dichter"),
        ("nl", "Zij|de dichter|Ines", "Ines"),
    ],
)
def test_main_mention(english, language, mentions, main):
    nlp = english if language == "en" else spacy.blank(language)
    doc = nlp(mentions.replace("|", " ; "))
    breaks = [-1, *(token.i for token in doc if token.text == ";"), len(doc)]
    doc.spans["coref_clusters_1"] = [doc[a + 1 : b] for a, b in pairwise(breaks)]
    assert doc._.coref.clusters[0].main.text == main


def test_a_token_leads_to_its_innermost_mention(english):
    doc = siblings(english)
    omar, sister, _ = doc._.coref.clusters
    assert [doc._.coref.cluster_of(token) for token in doc[:4]] == [omar, None, omar, sister]
    assert len({doc._.coref.cluster_of(doc[0]), omar}) == 1


@pytest.mark.parametrize(
    ("mention", "span", "found"),
    [
        ("the poet Ines Lind", "Ines Lind", True),
        ("Omar's", "Omar", True),
        ("United States", "the United States", True),
        ("Norvel, a unit of Kestrel,", "Norvel", True),
        ("Norvel, a unit of Kestrel,", "Kestrel", False),
        ("Omar's sister", "Omar", False),
        ("Ines and Omar", "Omar", False),
        ("Ines and Omar", "Ines and Omar", True),
    ],
)
def test_a_span_leads_to_the_mention_with_its_head(english, mention, span, found):
    text = max(mention, span, key=len)
    doc = english(text)
    mention, span = (doc.char_span(text.index(s), text.index(s) + len(s)) for s in (mention, span))
    doc.spans["coref_clusters_1"] = [mention]
    assert (doc._.coref.cluster_of(span) is not None) == found


def test_only_parts_of_the_same_doc_are_accepted(english):
    view = siblings(english)._.coref
    with pytest.raises(CorefError, match="another Doc"):
        view.cluster_of(siblings(english)[0])
    with pytest.raises(CorefError, match="takes a Span, not str"):
        view.resolve("She left.")


def test_json(english):
    data = json.loads(json.dumps(siblings(english)._.coref.to_json()))
    assert [data["text"][start:end] for start, end in data["clusters"][1]] == ["his sister", "She"]
    assert data["entities"][1] == {
        "name": "his sister",
        "type": None,
        "pronouns": {"she": 1},
        "main": [10, 20],
        "mentions": ["his sister", "She"],
        "antecedents": [None, 0],
        "probabilities": [None, 0.25],
        "parts": [],
    }
    assert data["entities"][2]["parts"] == [0, 1]


def test_the_view_leaves_nothing_on_the_doc_and_survives_a_docbin(english):
    doc = siblings(english)
    before = doc.to_bytes()
    data, text = doc._.coref.to_json(), doc._.coref.resolve().text
    assert doc.to_bytes() == before
    (copy,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(english.vocab)
    assert (copy._.coref.to_json(), copy._.coref.resolve().text) == (data, text)


def test_another_prefix_and_groups_set_by_hand(english):
    doc = english("Ines sat. She rose.")
    doc.spans["gold_0"] = [doc[3:4], doc[0:1]]
    assert doc._.coref.clusters == []
    assert CorefView(doc, prefix="gold").resolve().text == "Ines sat. Ines rose."


@pytest.mark.parametrize("make", [siblings, novel])
def test_clusters_outlive_every_other_reference_to_the_doc(english, make):
    clusters = make(english)._.coref.clusters
    gc.collect()
    assert clusters[0].main.text in ("Omar Lind", "Ines")
    assert clusters[0].mentions[1].text in ("his", "She")


def test_a_long_doc_is_freed(english):
    doc = novel(english)
    doc._.coref.resolve(descriptions=True)
    assert doc._.coref.cluster_of(doc[3]).main.text == "Ines"
    reference = weakref.ref(doc)
    del doc
    gc.collect()
    assert reference() is None


def test_a_long_doc_is_read_once_for_all_its_tokens_and_sentences(english, monkeypatch):
    doc, reads, read = novel(english), [], index.get_clusters
    monkeypatch.setattr(index, "get_clusters", lambda *args: reads.append(1) or read(*args))
    assert sum(doc._.coref.cluster_of(token) is not None for token in doc) == 800
    texts = {doc._.coref.resolve(doc[n : n + 3]).text for n in range(3, len(doc), 6)}
    assert (texts, len(reads)) == ({"Ines rose ."}, 1)


@pytest.mark.parametrize("n_scenes", [2, 400])
def test_the_view_follows_changes_to_the_groups(english, n_scenes):
    doc = novel(english, n_scenes)
    assert doc._.coref.cluster_of(doc[1]) is None
    doc.spans["coref_clusters_1"].append(doc[1:2])
    assert len(doc._.coref.clusters[0]) == 3
    doc.spans["coref_clusters_1"] = [doc[2:3]]
    assert doc._.coref.cluster_of(doc[0]) is None
    set_clusters(doc, [StoredCluster([(n, n + 1)]) for n in range(n_scenes)])
    assert doc._.coref.cluster_of(doc[1]).index == 1


def test_the_view_displays_in_a_notebook(english):
    html = siblings(english)._.coref._repr_html_()
    assert "sister" in html
    assert "<html" not in html


@pytest.mark.parametrize("mark", [".[2]", "[a]", "²", ""])
def test_a_name_leaves_out_a_footnote_mark_that_its_last_token_took_in(english, mark):
    doc = english(f"He praised Teo Banda{mark} today.")
    doc.spans["coref_clusters_1"] = [doc[0:1], doc[2:4]]
    assert doc._.coref.clusters[0].name == "Teo Banda"


@pytest.mark.parametrize(("place", "name"), [(0, "Norvel"), (50, "the stranger")])
def test_one_late_name_among_a_hundred_mentions_is_a_wrong_link(english, place, name):
    mentions = ["the stranger", "he"] * 60
    mentions.insert(place, "Norvel")
    doc = english(" ; ".join(mentions))
    breaks = [-1, *(token.i for token in doc if token.text == ";"), len(doc)]
    doc.spans["coref_clusters_1"] = [doc[a + 1 : b] for a, b in pairwise(breaks)]
    assert doc._.coref.clusters[0].name == name
    assert [row.name for row in cast_rows(doc)] == [name]
