import numpy as np
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse.csgraph import connected_components

from spacy_coref.decoding.best_antecedent import make_best_antecedent
from spacy_coref.decoding.clusters import make_clusters
from spacy_coref.decoding.entity_decoder import make_entity_decoder
from spacy_coref.decoding.passage import Passage
from spacy_coref.models.contract import Ranking

DOC = spacy.blank("en")("a b c d e f g h")


def decode(weights, spans=None, mention_scores=None, threshold=0.0, decoder=make_entity_decoder):
    """`weights` are the exponentials of each mention's scores for all the mentions."""
    n = len(weights)
    with np.errstate(divide="ignore"):
        scores = np.log(np.array(weights, dtype="float32"))
    ranking = Ranking(
        spans=np.array(spans or [(i, i + 1) for i in range(n)]),
        mention_scores=np.array(mention_scores or [1.0] * n),
        antecedents=np.tile(np.arange(n), (n, 1)),
        scores=scores,
    )
    choices, _ = decoder().start().read(Passage(DOC, ranking, may_cross=False))
    clusters = make_clusters(choices, calibration=(1.0, 0.0), threshold=threshold)
    return [cluster for cluster in clusters.values() if len(cluster.spans) > 1]


CHAIN = [[0, 0, 0, 0], [0.5, 0, 0, 0], [3, 1, 0, 0], [2, 1, 6, 0]]


def test_clusters_are_the_connected_components_of_the_best_links():
    [cluster] = decode(CHAIN)
    assert cluster.spans == [(0, 1), (2, 3), (3, 4)]
    assert [link and link.antecedent for link in cluster.links] == [None, 0, 1]


def test_a_link_is_as_likely_as_all_the_candidates_in_its_cluster():
    [cluster] = decode(CHAIN)
    assert [link.probability for link in cluster.links[1:]] == pytest.approx([3 / 5, 8 / 10])


def test_the_threshold_drops_weak_links():
    assert [cluster.spans for cluster in decode(CHAIN, threshold=0.7)] == [[(2, 3), (3, 4)]]


def test_two_fair_links_to_one_entity_outweigh_a_better_one_to_another():
    [cluster] = decode([[0, 0, 0, 0], [9, 0, 0, 0], [0, 0, 0, 0], [3, 3, 5, 0]])
    assert cluster.spans == [(0, 1), (1, 2), (3, 4)]


@given(st.integers(0, 10**6))
@settings(derandomize=True, max_examples=30, deadline=None)
def test_the_plain_decoder_gives_the_components_of_each_mentions_best_link(seed):
    weights = np.tril(np.random.default_rng(seed).lognormal(-1, 1.5, (8, 8)), -1)
    links = (weights == weights.max(1, keepdims=True)) & (weights > 1)
    labels = connected_components(links, directed=False)[1]
    expected = ([(i, i + 1) for i in range(8) if labels[i] == label] for label in set(labels))
    found = decode(weights.tolist(), decoder=make_best_antecedent)
    assert [cluster.spans for cluster in found] == sorted(c for c in expected if len(c) > 1)


@pytest.mark.parametrize("decoder", [make_entity_decoder, make_best_antecedent])
def test_of_two_crossing_spans_the_likelier_stays(decoder):
    weights = [[0, 0, 0], [0, 0, 0], [9, 2, 0]]
    [cluster] = decode(weights, [(0, 2), (1, 3), (5, 6)], [1.0, 2.0, 1.0], decoder=decoder)
    assert cluster.spans == [(1, 3), (5, 6)]
