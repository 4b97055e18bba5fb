from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_coref.integrations.locating import locate_chunks


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.text("ab 😀\n", min_size=1, max_size=6).filter(str.strip), max_size=8))
def test_chunks_that_tile_a_text_get_their_own_places(chunks):
    text, start = "".join(chunks), 0
    for chunk, place in zip(chunks, locate_chunks(text, chunks), strict=True):
        assert place == (start, start := start + len(chunk))


def test_overlapping_chunks_of_a_text_that_repeats_itself():
    assert locate_chunks("a b a b a b", ["a b a", "a b a", "a b"]) == [(0, 5), (4, 9), (8, 11)]


def test_changed_whitespace():
    text = "# Vans\r\n\r\nIt  ran.\r\n\r\nIt stopped."
    assert locate_chunks(text, ["It ran.  \nIt stopped."]) == [(10, len(text))]


def test_chunks_without_their_tags():
    text = "<p>Ines sold the <b>old van</b> today.</p><p>She missed it &amp; wept.</p>"
    places = locate_chunks(text, ["Ines sold the today. old van", "She missed it & wept."])
    assert [text[start:end] for start, end in places] == [
        "Ines sold the <b>old van</b> today.",
        "She missed it &amp; wept.",
    ]


def test_a_chunk_that_is_mostly_code():
    text = "<h1>Loops</h1><p>Try:</p><pre>for item in <b>items</b>: print(item)</pre>"
    assert locate_chunks(text, ["Try: for item in items: print(item)"]) == [(17, len(text) - 6)]


def test_a_blank_or_reworded_chunk_has_no_place():
    assert locate_chunks("Ines sold the van.", [" ", "A sale took place."]) == [None, None]
