from spacy_coref.document import Cluster, Document, Mention
from spacy_coref.training.matching import match_by_head

WORDS = tuple("the mayor of Lyon and his staff met the press , and he spoke".split())


def document(*clusters):
    return Document("a", WORDS, tuple(Cluster(str(n), own) for n, own in enumerate(clusters)))


def spans(matched):
    return [[(m.start, m.end) for m in cluster.mentions] for cluster in matched.clusters]


def test_a_label_takes_the_shortest_span_that_holds_its_head_and_keeps_its_own_cluster():
    labelled = document((Mention(0, 2, head=1), Mention(12, 13)), (Mention(3, 4),))
    predicted = document((Mention(0, 7),), (Mention(0, 4),), (Mention(3, 4), Mention(12, 13)))
    matched = match_by_head(labelled, predicted)
    assert spans(matched) == [[(0, 4), (12, 13)], [(3, 4)]]
    assert matched.partial


def test_labels_with_no_match_or_the_same_one_are_left_unjudged():
    labelled = document((Mention(0, 2),), (Mention(0, 4),), (Mention(5, 7),), (Mention(8, 10),))
    predicted = document((Mention(0, 4),), (Mention(5, 6),), (Mention(8, 10),))
    assert spans(match_by_head(labelled, predicted)) == [[(8, 10)]]
