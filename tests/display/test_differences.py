import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_coref.annotations.clusters import DEFAULT_PREFIX
from spacy_coref.display import render_html
from spacy_coref.display.differences import align, compare
from spacy_coref.display.marks import Mark, MarkedEntity, find_entities
from spacy_coref.document import CorefError


def verdicts(doc, gold, **options):
    expected = align(find_entities(gold, DEFAULT_PREFIX), gold.text, doc.text)
    entities = compare(find_entities(doc, DEFAULT_PREFIX), expected, **options)
    marks = sorted((mark for entity in entities for mark in entity.marks), key=lambda m: m.span)
    return [(doc.text[m.start : m.end], m.entity, m.verdict, m.gold_entity) for m in marks]


def test_a_missed_entity_does_not_shift_the_others(marked):
    doc = marked("Rain fell. It hit [Ines|1]. [She|1] ran.")
    gold = marked("[Rain|1] fell. [It|1] hit [Ines|2]. [She|2] ran.")
    assert verdicts(doc, gold) == [
        ("Rain", 2, "missed", None),
        ("It", 2, "missed", None),
        ("Ines", 1, "correct", None),
        ("She", 1, "correct", None),
    ]


def test_the_smaller_of_two_fused_entities_is_misplaced(marked):
    doc = marked("[Ines|1] said [she|1] saw [Ada|1].")
    gold = marked("[Ines|1] said [she|1] saw [Ada|2].")
    assert verdicts(doc, gold)[2] == ("Ada", 1, "misplaced", 2)


def test_a_wrong_boundary_is_one_extra_and_one_missed(marked):
    doc, gold = marked("The [van|1] ran. [It|1] hummed."), marked("[The van|1] ran. [It|1] hummed.")
    assert verdicts(doc, gold)[:2] == [("The van", 1, "missed", None), ("van", 1, "extra", None)]


def test_partial_gold_does_not_judge_what_it_leaves_unmarked(marked):
    doc, gold = marked("[Ines|1] said [she|1] left."), marked("[Ines|1] said she left.")
    assert verdicts(doc, gold, partial=True)[1] == ("she", 1, None, None)


def test_gold_may_be_spaced_and_tokenised_differently(marked):
    doc = marked("\n[Omar's|1]  van,\r\n[his|1] pride.")
    gold = marked("[Omar 's|1] van , [his|1] pride .")
    assert verdicts(doc, gold) == [("Omar's", 1, "correct", None), ("his", 1, "correct", None)]


def test_gold_for_another_text_is_refused_at_the_first_difference(marked):
    with pytest.raises(CorefError, match=r"'left\.' where the document has 'ran\.'"):
        render_html(marked("[Ines|1] ran."), gold=marked("[Ines|1] left."))


def test_one_doc_can_hold_both_predictions_and_gold(marked):
    doc = marked("[Ines|1] said [she|1] left.")
    doc.spans["guess_1"] = [doc[0:1], doc[3:4]]
    html = render_html(doc, prefix="guess", gold=doc)
    assert all(count in html for count in ("1 correct", "1 not in gold", "1 missed"))


def as_entities(clusters):
    return [
        MarkedEntity(number, "", [Mark(start, start + 1, number) for start in starts], [])
        for number, starts in enumerate(clusters, 1)
    ]


CLUSTERS = st.lists(st.sets(st.integers(0, 6), min_size=1), min_size=1, max_size=4)


@settings(derandomize=True, deadline=None)
@given(CLUSTERS, CLUSTERS)
def test_every_gold_entity_is_shown_whole_even_if_entities_share_spans(predicted, gold):
    shown = {}
    for entity in compare(as_entities(predicted), as_entities(gold)):
        for mark in entity.marks:
            if mark.verdict != "extra":
                shown.setdefault(mark.gold_entity or mark.entity, []).append(mark.start)
    assert sorted(map(sorted, shown.values())) == sorted(map(sorted, gold))
