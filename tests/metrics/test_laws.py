from dataclasses import astuple
from itertools import combinations, permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from spacy_coref.document import Cluster, Document, Mention
from spacy_coref.metrics import assignment, score_clusters, score_documents
from spacy_coref.metrics.blanc import blanc
from spacy_coref.metrics.matching import match_mentions
from spacy_coref.metrics.overlap import Overlap

seeded = settings(derandomize=True, max_examples=50, deadline=None, database=None)


@st.composite
def clusterings(draw):
    labels = draw(st.dictionaries(st.integers(0, 11), st.integers(0, 4)))
    return [[m for m in labels if labels[m] == label] for label in set(labels.values())]


corpora = st.lists(st.tuples(clusterings(), clusterings()), max_size=3)
tables = st.dictionaries(st.tuples(st.integers(0, 4), st.integers(0, 4)), st.integers(1, 4))


def figures(scores):
    return np.array(astuple(scores))


def document(name, clusters):
    mentions = (tuple(Mention(m, m + 1) for m in cluster) for cluster in clusters)
    return Document(name, ("w",) * 12, tuple(Cluster(str(i), m) for i, m in enumerate(mentions)))


@seeded
@given(clusterings(), st.booleans(), st.booleans())
def test_a_perfect_response_scores_one(key, singletons, self_links):
    key = [*key, "ab"]  # MUC has nothing to say about singletons alone
    scores = score_clusters([(key, key)], singletons=singletons, lea_self_links=self_links)
    assert figures(scores) == approx(1)


@seeded
@given(corpora, st.booleans(), st.booleans())
def test_swapping_key_and_response_swaps_precision_and_recall(pairs, singletons, self_links):
    # BLANC is symmetric only when both sides have links and non-links.
    pairs = [*pairs, (["ab", "cd"], ["ab", "ce"])]
    options = {"singletons": singletons, "lea_self_links": self_links}
    forward = figures(score_clusters(pairs, **options))
    backward = figures(score_clusters([(b, a) for a, b in pairs], **options))
    assert forward == approx(backward[:, [1, 0, 2]])
    assert forward.min() >= 0 and forward.max() <= 1 + 1e-12


@seeded
@given(corpora.filter(bool), st.randoms(use_true_random=False), st.sampled_from(["exact", "head"]))
def test_order_and_ids_do_not_matter(pairs, random, match):
    def shuffled(items):
        return random.sample(items, len(items))

    keys, responses = (
        shuffled([document(str(n), shuffled([*map(shuffled, c)])) for n, c in enumerate(side)])
        for side in zip(*pairs, strict=True)
    )
    expected = figures(score_clusters(pairs))
    assert figures(score_documents(keys, responses, match=match)) == approx(expected)


@seeded
@given(st.lists(st.lists(st.integers(0, 5), min_size=1), max_size=4))
def test_a_repeated_mention_stays_in_the_same_entity_in_any_order(clusters):
    forward, backward = document("d", clusters), document("d", clusters[::-1])
    matched = match_mentions(forward, backward)
    assert matched.key == matched.response


@seeded
@given(clusterings(), clusterings())
def test_dropping_singletons_is_scoring_without_them(key, response):
    without = [[c for c in side if len(c) > 1] for side in (key, response)]
    assert score_clusters([(key, response)], singletons=False) == score_clusters([without])


@seeded
@given(clusterings(), clusterings())
def test_blanc_counts_what_a_list_of_pairs_gives(key, response):
    def pairs(clusters):
        links = {pair for cluster in clusters for pair in combinations(sorted(cluster), 2)}
        return links, set(combinations(sorted(m for c in clusters for m in c), 2)) - links

    sides = zip(pairs(key), pairs(response), strict=True)
    expected = tuple((len(a & b), len(a), len(a & b), len(b)) for a, b in sides)
    assert blanc(Overlap.of(key, response)) == expected


@seeded
@given(tables, st.sampled_from([0, assignment.MAX_DENSE_CELLS]), st.sampled_from([1, 3, 100]))
def test_both_solvers_find_the_best_pairing(weights, limit, batch):
    best = max(sum(weights.get(cell, 0) for cell in enumerate(p)) for p in permutations(range(5)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(assignment, "MAX_DENSE_CELLS", limit)
        patch.setattr(assignment, "CELLS_PER_BATCH", batch)
        pairs = assignment.best_pairs(weights)
    assert len({row for row, _ in pairs}) == len({column for _, column in pairs}) == len(pairs)
    assert sum(weights[pair] for pair in pairs) == best


@pytest.mark.parametrize("n_entities", [(600, 600), (900, 400), (1500, 2000)])
def test_scattered_clusters_score_the_same_with_either_solver(n_entities, monkeypatch):
    random = np.random.default_rng(0)
    sides = [random.integers(n, size=2500) for n in n_entities]
    pair = [[np.flatnonzero(side == label).tolist() for label in set(side)] for side in sides]
    monkeypatch.setattr(assignment, "MAX_DENSE_CELLS", 0)
    sparse = figures(score_clusters([pair]))
    monkeypatch.setattr(assignment, "MAX_DENSE_CELLS", 10**7)
    assert sparse == approx(figures(score_clusters([pair])), abs=1e-12)
