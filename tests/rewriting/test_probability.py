import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_coref.annotations.clusters import Link, StoredCluster, set_clusters
from spacy_coref.rewriting.probability import calibrate, strongest_ways
from spacy_coref.view import CorefView


def chain(nlp, subjects, probabilities):
    """One cluster of the subjects, each linked to the one before."""
    doc = nlp(" ".join(f"{subject} sat ." for subject in subjects.split()))
    spans = [(start, start + 1) for start in range(0, len(doc), 3)]
    set_clusters(doc, [StoredCluster(spans, [None, *map(Link, range(len(spans)), probabilities)])])
    return CorefView(doc)


def test_a_weak_link_also_weakens_the_mentions_behind_it(blank):
    view = chain(blank, "Ines She She She", [0.9, 0.2, 0.99])
    first, second, third = (edit.probability for edit in view.resolve(min_probability=0).edits)
    assert first > 0.9 > 0.6 > second == third
    assert len(view.resolve().edits) == 1


def test_hesitant_speech_is_less_sure(blank):
    [sure], [unsure] = (
        chain(blank, subjects, [0.9, 0.9]).resolve(min_probability=0).edits
        for subjects in ("Ines Ines She", "Um Ines She")
    )
    assert sure.probability > 0.9 > unsure.probability


def test_any_use_of_the_name_will_do(blank):
    [edit] = chain(blank, "Ines Ines She", [0.1, 0.95]).resolve().edits
    assert edit.probability == pytest.approx(calibrate(0.95), abs=1e-4)
    assert edit.sources == ((11, 15),)


def test_a_doubtful_name_gives_way_to_a_sure_one(blank):
    [edit] = chain(blank, "Ines Ines Ada She", [0.9, 0.1, 0.95]).resolve().edits
    assert edit.replacement == "Ada"


def test_a_name_within_the_name_adds_its_own_doubt(blank):
    doc = blank("Omar rang his aunt. She sat.")
    omar = StoredCluster([(0, 1), (2, 3)], [None, Link(0, 0.3)])
    set_clusters(doc, [omar, StoredCluster([(2, 4), (5, 6)], [None, Link(0, 0.9)])])
    his, she = CorefView(doc).resolve(min_probability=0).edits
    assert she.probability == pytest.approx(his.probability * calibrate(0.9), abs=1e-3)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.floats(0, 1), min_size=5, max_size=5), st.floats(0, 1))
def test_the_minimum_only_filters(blank, links, minimum):
    view = chain(blank, "She Ines She Lind She She", links)
    every, some = (view.resolve(min_probability=p).edits for p in (0, minimum))
    assert len(every) == 4
    assert [(e.start, e.replacement) for e in some] == [
        (e.start, e.replacement) for e in every if e.probability >= minimum
    ]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.data())
def test_the_way_found_is_the_strongest(data):
    size = data.draw(st.integers(1, 7))
    links = [Link(data.draw(st.integers(0, n)), data.draw(st.floats(0, 1))) for n in range(size)]
    uses = data.draw(st.sets(st.integers(0, size), min_size=1))

    def weakest(a, b):
        if a == b:
            return 1.0
        link = links[max(a, b) - 1]
        return min(link.probability, weakest(link.antecedent, min(a, b)))

    ways = strongest_ways(StoredCluster([(0, 1)] * (size + 1), [None, *links]), uses)
    for mention, way in enumerate(ways):
        assert (
            way.weakest_link == weakest(mention, way.use) == max(weakest(mention, u) for u in uses)
        )
