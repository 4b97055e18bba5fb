import pytest

from spacy_coref.document import Cluster, CorefError, Document, EmptyNode, Mention
from spacy_coref.metrics import score_documents
from spacy_coref.metrics.matching import match_mentions


def document(*clusters, **fields):
    numbered = tuple(Cluster(str(n), tuple(c)) for n, c in enumerate(clusters))
    return Document("d", tuple("abcdefghij"), numbered, **fields)


def zero(position, deps, sentence=0):
    node = EmptyNode(position, sentence, 1, deps=deps)
    return Mention(position, position, empty_nodes=(node,), empty_head=node)


def test_head_match_ignores_boundaries():
    key = document([Mention(0, 4, head=1), Mention(6, 7)])
    response = document([Mention(1, 2), Mention(6, 7)])
    assert score_documents([key], [response], match="head").conll == 1
    assert score_documents([key], [response]).muc.f == 0


def test_the_same_words_with_another_head_do_not_match_by_head():
    key, response = document([Mention(0, 4, head=1)]), document([Mention(0, 4, head=2)])
    assert score_documents([key], [response], match="head").mentions.f == 0
    assert score_documents([key], [response]).mentions.f == 1


def test_mentions_with_one_head_pair_up_by_shared_words():
    short, long = Mention(0, 2, head=1), Mention(0, 6, head=1)
    near_short, near_long = Mention(0, 3, head=1), Mention(1, 6, head=1)
    response = document([near_short], [near_long])
    matched = match_mentions(document([short], [long]), response, match="head")
    assert matched.partners == {near_short: short, near_long: long}


def test_head_match_needs_heads():
    with pytest.raises(CorefError, match="'a b', at token 1 of 'd' in the response, has no head"):
        match_mentions(document(), document([Mention(0, 2)]), match="head")


def test_a_discontinuous_mention_is_not_the_span_around_it():
    key = document([Mention(0, 4, gaps=(2,))])
    assert score_documents([key], [document([Mention(0, 4)])]).mentions.f == 0
    assert score_documents([key], [key]).mentions.f == 1


def test_zeros_pair_up_by_dependency_and_not_by_position():
    subject, object_ = zero(1, "2:nsubj"), zero(3, "2:obj")
    response = document([zero(1, "2:obj")], [zero(2, "2:nsubj")], [zero(8, "2:obj", sentence=1)])
    partners = match_mentions(document([subject], [object_]), response).partners
    assert {ours.start: theirs.start for ours, theirs in partners.items()} == {1: 3, 2: 1}


def test_a_partial_key_judges_only_its_own_mentions():
    a, b, c, d = (Mention(n, n + 1) for n in range(4))
    response = document([a, b, c], [d])
    assert score_documents([document([a, b], partial=True)], [response]).conll == 1
    assert score_documents([document([a, b])], [response]).conll < 1
