from collections import defaultdict
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_coref.display import hard_wraps, nesting
from spacy_coref.display.marks import Mark


@st.composite
def marked_texts(draw):
    text = draw(st.text("abא. \n", min_size=1, max_size=60))
    offsets = st.sets(st.integers(0, len(text)), min_size=2, max_size=2).map(sorted)
    spans = draw(st.lists(offsets, max_size=8))
    return text, [Mark(start, end, number) for number, (start, end) in enumerate(spans)]


@settings(derandomize=True, deadline=None)
@given(marked_texts())
def test_any_marks_cover_exactly_their_text_in_balanced_blocks(case):
    text, marks = case
    written, covered, opened = "", defaultdict(str), []
    with (
        patch.object(nesting, "BLOCK_CHARACTERS", 8),
        patch.object(hard_wraps, "WIDTHS", range(1, 60)),
    ):
        for _, block in nesting.blocks(text, marks):
            stack = []
            for kind, value in block:
                if kind == "open":
                    stack.append(value.mark)
                    opened += [] if value.resumed else [value.mark]
                elif kind == "close":
                    stack.pop()
                else:
                    written += value
                    for mark in stack:
                        covered[mark] += value
            assert stack == []
    assert written == text
    assert sorted(opened, key=lambda mark: mark.entity) == marks
    assert covered == {mark: text[mark.start : mark.end] for mark in marks}


def test_blocks_end_at_line_ends_where_there_are_any():
    texts = [block[0][1] for _, block in nesting.blocks("One. Two three\n" * 2000, [])]
    assert len(texts) > 1
    assert all(text.endswith("\n") for text in texts)


def test_blocks_of_one_long_line_end_at_any_kind_of_sentence_ending():
    texts = [block[0][1] for _, block in nesting.blocks("Who sold the old van… " * 1000, [])]
    assert len(texts) > 1
    assert all(text.endswith("… ") for text in texts)


def test_blocks_do_not_end_at_hard_wraps():
    paragraph = "and the rain went on and on over the hills until we could not see\n" * 9 + "\n"
    _, *later = nesting.blocks(paragraph * 40, [])
    n_wraps = [sum(kind == "wrap" for kind, _ in steps) for _, steps in later]
    assert min(n_wraps) > 0
    assert {n % 8 for n in n_wraps} == {0}
