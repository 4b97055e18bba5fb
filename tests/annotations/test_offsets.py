"""Clusters after `retokenize` and `Doc.from_docs`."""

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.pipeline.functions import merge_entities
from spacy.tokens import Doc, DocBin, Span

from spacy_coref.annotations.clusters import Link, StoredCluster, get_clusters, set_clusters
from spacy_coref.annotations.context import get_given_mentions, get_speakers
from spacy_coref.document import CorefError
from spacy_coref.view import CorefView, register_extensions

NLP = spacy.blank("en")
TEXT = "Marta Diaz met Tom at noon. She liked him a lot. "
CLUSTERS = [["Marta Diaz", "She"], ["Tom", "him"]]
register_extensions()


def meeting(n_times=1):
    doc = NLP(TEXT * n_times)
    marta = StoredCluster([(0, 2), (7, 8)], [None, Link(0, 0.75)])
    set_clusters(doc, [marta, StoredCluster([(3, 4), (9, 10)])])
    doc.ents = [Span(doc, 0, 2, "PERSON")]
    return doc


def texts(view):
    return [[mention.text for mention in cluster] for cluster in view.clusters]


def stored(doc, **options):
    data = DocBin(docs=[doc], **options).to_bytes()
    return next(DocBin(**options).from_bytes(data).get_docs(NLP.vocab))


def split(doc, i):
    with doc.retokenize() as retokenizer:
        retokenizer.split(doc[i], [doc[i].text[:1], doc[i].text[1:]], [(doc[i], 0)] * 2)


@pytest.mark.parametrize("keep", [lambda doc: doc, stored], ids=["fresh", "stored"])
def test_mentions_follow_their_characters_through_a_merge(keep):
    doc = merge_entities(keep(meeting()))
    assert texts(doc._.coref) == texts(stored(doc)._.coref) == CLUSTERS
    assert doc._.coref.clusters[0].probabilities == [None, 0.75]
    assert doc._.coref.resolve().text.endswith("Marta Diaz liked Tom a lot. ")


@pytest.mark.parametrize("n_times", [1, 100])
def test_a_merge_and_a_split_that_leave_as_many_tokens(n_times):
    doc = meeting(n_times)
    views = [doc._.coref, CorefView(doc)]
    [_, tom] = doc._.coref.clusters
    split(merge_entities(doc), 4)
    for view in views:
        assert view.cluster_of(doc[2]).main.text == "Tom"
        assert texts(view) == CLUSTERS
    with pytest.raises(CorefError, match="retokenized since"):
        list(tom)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(st.booleans(), st.integers(0, 8)), min_size=1, max_size=4))
def test_any_retokenization_gives_the_same_mentions_or_names_the_one_it_cut(steps):
    doc = meeting()
    for merges, i in steps:
        if merges:
            with doc.retokenize() as retokenizer:
                retokenizer.merge(doc[i : i + 2])
        elif doc[i].is_alpha and len(doc[i]) > 1:
            split(doc, i)
    places = [(TEXT.index(text), TEXT.index(text) + len(text)) for c in CLUSTERS for text in c]
    if all(doc.char_span(*place) for place in places):
        assert texts(doc._.coref) == CLUSTERS
    else:
        with pytest.raises(CorefError, match=r"'(Marta Diaz|She|Tom|him)'.*longer token"):
            get_clusters(doc)


def test_a_mention_that_a_merge_leaves_past_the_last_token():
    doc = NLP("Marta Diaz waved, so I met her")
    doc.spans["coref_clusters_1"] = [doc[0:2], doc[7:8]]
    doc.ents = [Span(doc, 0, 2, "PERSON")]
    assert texts(merge_entities(doc)._.coref) == [["Marta Diaz", "her"]]


def test_a_span_whose_end_was_set_by_hand_keeps_it():
    doc = meeting()
    span = doc.spans["coref_clusters_1"][0]
    span.end = 1
    doc.spans["coref_clusters_1"][0] = span
    assert texts(doc._.coref)[0] == ["Marta", "She"]


def test_speakers_and_given_mentions_follow_a_merge():
    doc = meeting()
    doc.spans["speakers"] = [Span(doc, 1, 7, "A"), Span(doc, 7, 13, "B")]
    doc.spans["mine"] = [doc[0:2], doc[9:10]]
    merge_entities(doc)
    assert get_speakers(doc) == ["A"] * 6 + ["B"] * 6
    assert get_given_mentions(doc, "mine") == [(0, 1), (8, 9)]


@pytest.mark.filterwarnings("error")
def test_joined_docs_are_refused_until_their_clusters_are_set_again():
    by_hand = NLP("Omar rang. He left.")
    by_hand.spans["coref_clusters_1"] = [by_hand[0:1], by_hand[3:4]]
    for docs in [
        [meeting(), meeting()],
        [by_hand, meeting()],
        [stored(meeting(), store_user_data=True), by_hand],
    ]:
        joined = Doc.from_docs(docs)
        with pytest.raises(CorefError, match=r"coref_clusters_1.*Doc\.from_docs"):
            texts(joined._.coref)
        set_clusters(joined, [StoredCluster([(0, 1), (14, 15)])])
        assert len(joined._.coref.clusters[0]) == 2


def test_a_join_that_mixes_nothing_and_a_trip_through_json_are_read():
    assert texts(Doc.from_docs([NLP("Rain."), meeting(), NLP("Sun.")])._.coref) == CLUSTERS
    assert texts(Doc(NLP.vocab).from_json(meeting().to_json())._.coref) == CLUSTERS
