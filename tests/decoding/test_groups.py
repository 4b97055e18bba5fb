"""Split antecedents, under made-up scores."""

import numpy as np
import spacy

from spacy_coref.decoding.entity_decoder import make_entity_decoder
from spacy_coref.decoding.passage import Passage
from spacy_coref.models.contract import Ranking, Split
from spacy_coref.models.schemes import Scheme
from spacy_coref.pipeline.predicting import clusters_of

DOC = spacy.blank("en")("Ann Bo her pier they their")


def decode(parts, threshold=0.0):
    """ "They" would take Bo, were it no group. Only Ann is sure to be a mention."""
    scores = np.full((6, 6), -np.inf, "float32")
    scores[2, 0] = scores[4, 1] = scores[5, 4] = 5
    spans = np.array([(i, i + 1) for i in range(6)])
    mention_scores = np.array([1, -1, -1, -1, -1, -1])
    ranking = Ranking(
        spans, mention_scores, np.tile(range(6), (6, 1)), scores, {4: Split(1, parts)}
    )
    choices, _ = make_entity_decoder().start().read(Passage(DOC, ranking, may_cross=False))
    clusters = clusters_of(choices, Scheme("gum", 0, singletons=True), threshold)
    names = [DOC[cluster.spans[0][0]].text for cluster in clusters]
    return {name: [names[p] for p in c.parts] for name, c in zip(names, clusters, strict=True)}


def test_a_group_is_a_new_entity_and_keeps_its_lone_parts():
    assert decode({0: -5, 1: 2, 2: 3, 3: -4}) == {"Ann": [], "Bo": [], "they": ["Ann", "Bo"]}


def test_a_third_part_must_be_likely_though_a_second_need_not():
    assert decode({0: 3, 1: -1, 3: -1.5})["they"] == ["Ann", "Bo"]
    assert decode({0: 3, 1: 2, 3: 1})["they"] == ["Ann", "Bo", "pier"]


def test_two_mentions_of_one_entity_are_no_group_so_the_link_stays():
    assert decode({0: 3, 1: -9, 2: 3}) == {"Ann": [], "Bo": []}


def test_the_threshold_drops_doubtful_parts():
    assert decode({0: 3, 1: 3}, threshold=0.9) == {"Ann": [], "they": []}
