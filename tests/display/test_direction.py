import pytest

from spacy_coref.display.direction import direction_runs


@pytest.mark.parametrize(
    "runs",
    [
        [("שלום, said Ines.", "ltr")],
        [("BBC قالت إن المطر توقف", "rtl")],
        [("1984 ...", "ltr")],
        [("\n1.\nרות הלכה\n* * *\n", "rtl")],
        [("רות הלכה\n\n", "rtl"), ("Ruth went home.\n2.", "ltr")],
        [],
    ],
)
def test_most_of_a_paragraphs_words_decide_and_the_text_settles_a_tie(runs):
    text = "".join(piece for piece, _ in runs)
    assert [(text[start:end], way) for start, end, way in direction_runs(text)] == runs
