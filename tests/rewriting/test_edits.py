"""The laws of a Resolution, on random text with random, overlapping clusters."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, Span

from spacy_coref.annotations.clusters import StoredCluster, set_clusters
from spacy_coref.document import CorefError
from spacy_coref.view import CorefView

PRONOUNS = ["she", "Her", "his", "It", "they", "They", "their", "'em", "it's", "I", "you", "my"]
OTHERS = "Ines Omar Inc. the The a my van owners and of who are 's 're ' “ ” , . ? - ( 😀"
WORDS = st.sampled_from([*PRONOUNS * 2, *OTHERS.split(), "\r\n", "\t", " "])
FLAGS = ["descriptions", "first_in_sentence", "first_per_entity", "brackets", "speakers"]


@st.composite
def cases(draw):
    tokens = draw(st.lists(st.tuples(WORDS, st.booleans()), min_size=4, max_size=16))
    n_tokens = len(tokens)
    clusters = [set(), set(), set()]
    for start in range(n_tokens):
        for length in draw(st.sets(st.sampled_from([1, 1, 2, 4]), max_size=2)):
            clusters[draw(st.integers(0, 2))].add((start, min(start + length, n_tokens)))
    clusters = [sorted(spans) for spans in clusters if spans]
    parts = draw(st.sampled_from([(), range(1, len(clusters))]))
    stored = [StoredCluster(spans, parts=() if n else parts) for n, spans in enumerate(clusters)]
    chunk = draw(st.none() | st.tuples(st.integers(0, 3), st.integers(3, n_tokens)))
    return tokens, stored, chunk, dict.fromkeys(draw(st.sets(st.sampled_from(FLAGS))), True)


def run(nlp, case):
    tokens, clusters, chunk, options = case
    words, spaces = zip(*tokens, strict=True)
    doc = Doc(nlp.vocab, words=list(words), spaces=list(spaces))
    set_clusters(doc, clusters)
    doc.spans["speakers"] = [Span(doc, 0, 2, "Ada"), Span(doc, 2, len(doc), "Teo")]
    span = doc[slice(*chunk)] if chunk else None
    result = CorefView(doc).resolve(span, **options)
    assert doc.text[result.start : result.end] == (doc if span is None else span).text
    return doc.text, result


@settings(derandomize=True, max_examples=250, deadline=None)
@given(cases())
def test_undoing_the_edits_gives_the_source(blank, case):
    source, result = run(blank, case)
    text, limit = result.text, result.end
    for edit in reversed(result.edits):
        assert result.start <= edit.start < edit.end <= limit
        assert source[edit.start : edit.end] == edit.original
        assert text[edit.new_start : edit.new_end] == edit.replacement
        text, limit = text[: edit.new_start] + edit.original + text[edit.new_end :], edit.start
    assert text == source[result.start : result.end]


@settings(derandomize=True, max_examples=250, deadline=None)
@given(cases())
def test_offsets_map_both_ways(blank, case):
    source, result = run(blank, case)
    edited = {offset: edit for edit in result.edits for offset in range(edit.start, edit.end)}
    for offset in range(result.start, result.end):
        new = result.to_resolved(offset, offset + 1)
        if edit := edited.get(offset):
            assert new == (edit.new_start, edit.new_end)
            assert result.to_source(*new) == (edit.start, edit.end)
        else:
            assert result.text[slice(*new)] == source[offset]
            assert result.to_source(*new) == (offset, offset + 1)
            assert result.to_source(result.to_resolved(offset)) == offset
    assert result.to_source(0, len(result.text)) == (result.start, result.end)
    assert result.to_resolved(result.start, result.end) == (0, len(result.text))


@pytest.mark.parametrize("offsets", [(-1,), (99,), (5, 2), (0, 99)])
def test_offsets_outside_the_text_are_refused(marked, offsets):
    result = CorefView(marked("[1 Ines] sat. [1 She] rose.")).resolve()
    for move in (result.to_source, result.to_resolved):
        with pytest.raises(CorefError, match="not within"):
            move(*offsets)


def test_json(marked):
    result = CorefView(marked("[1 Ines] sat. [1 She] rose.")).resolve()
    offsets = {"start": 10, "end": 13, "new_start": 10, "new_end": 14}
    edit = {**offsets, "original": "She", "replacement": "Ines", "cluster": 0}
    edit |= {"probability": 1.0, "sources": [[0, 4]]}
    expected = {"text": "Ines sat. Ines rose.", "edits": [edit], "start": 0, "end": 19}
    assert json.loads(json.dumps(result.to_json())) == expected


@pytest.mark.parametrize("text", ["", " ", "\n", "Rain"])
def test_text_without_clusters_is_kept(resolve, text):
    assert resolve(text) == text
