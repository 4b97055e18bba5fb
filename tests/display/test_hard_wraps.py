import textwrap

import pytest

from spacy_coref.display.hard_wraps import find_hard_wraps

PROSE = "Ines had driven the old van for eleven years, and she missed it as soon as it went. " * 5


def flowed(text):
    for start, end in reversed(find_hard_wraps(text)):
        text = f"{text[:start]} {text[end:]}"
    return text


@pytest.mark.parametrize("width", [60, 72, 100])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \n", "\n  "])
def test_wrapped_prose_flows(width, line_end):
    wrapped = "  " + line_end.join(textwrap.wrap(PROSE, width))
    assert flowed(wrapped) == "  " + PROSE.strip()


@pytest.mark.parametrize(
    "kept",
    [
        "CHAPTER I\nThe van",
        "How doth the little crocodile\nimprove his shining tail",
        "and then she sang to us a song that ran, as well as I recall, like this\n    twinkle",
        "- a first point that is long enough to fill the whole of its own line\n- a second",
    ],
)
def test_the_authors_breaks_within_wrapped_prose_are_kept(kept):
    assert flowed(f"{textwrap.fill(PROSE, 72)}\n\n{kept}") == f"{PROSE.strip()}\n\n{kept}"


@pytest.mark.parametrize(
    "line",
    [
        "",
        "the curfew tolls the knell of parting day",
        "This is the forest primeval. The murmuring pines and the hemlocks,",
        "ines sold the old van to omar in the spring, and missed it at once.",
        "ines sold the old van to omar in the spring, and missed it at once…",
        "她卖了那辆旧车，" * 8 + "很想念它。",
        "10:42 ines: are you coming to the harbour with the van or on foot",
        PROSE.lower() + "and so on",
    ],
)
def test_verse_chat_and_a_sentence_or_paragraph_on_each_line_are_left_alone(line):
    assert find_hard_wraps(f"{line}\n" * 20) == []
