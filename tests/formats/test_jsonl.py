import io
import json
from dataclasses import replace

import pytest

from spacy_coref import formats
from spacy_coref.document import Cluster, CorefError, Mention
from spacy_coref.formats.aligning import share_words
from spacy_coref.formats.spacing import text_of

TEXT = "Ines sold the van. She missed it."
SENTENCES = [["Ines", "sold", "the", "van", "."], ["She", "missed", "it", "."]]
TOKENS = [*SENTENCES[0], *SENTENCES[1]]
BY_TOKEN = [[[0, 0], [5, 5]], [[2, 3], [7, 7]]]
BY_CHARACTER = [[[0, 4], [19, 22]], [[10, 17], [30, 32]]]


@pytest.fixture
def record(load):
    return lambda format=None, **values: load("a.jsonl", json.dumps(values), format=format)


@pytest.mark.parametrize(
    "values",
    [
        {"sentences": SENTENCES, "clusters": BY_TOKEN},
        {"tokens": TOKENS, "clusters": BY_TOKEN},
        {"tokens": TOKENS, "clusters": [], "predicted_clusters": BY_TOKEN},
        {"text": TEXT, "clusters": BY_CHARACTER},
        {"text": TEXT, "clusters": [[[0.0, 4.0], [19, 22]], [[10, 17], [30, 32.0]]]},
        {"text": TEXT, "tokens": TOKENS, "clusters": BY_CHARACTER},  # too large for tokens
    ],
)
def test_both_kinds_of_offset_give_the_same_spans(record, spans, values):
    document = record(**values)
    assert (list(document.words), text_of(document)) == (TOKENS, TEXT)
    assert spans(document) == [[(0, 1), (5, 6)], [(2, 4), (7, 8)]]


def test_a_record_that_fits_both_ways_needs_its_format_named(record, quoted):
    values = {"text": TEXT, "tokens": TOKENS, "clusters": [[[0, 4]]]}
    with pytest.raises(CorefError, match=r"line 1: .* could count either"):
        record(**values)
    assert quoted(record("e2e", **values)) == [["Ines sold the van ."]]
    assert quoted(record("fastcoref", **values)) == [["Ines"]]


def test_whitespace_tokens_shift_no_mention(record, quoted):
    document = record(tokens=["Hi", "\n", "Ines"], spaces=[True, False, False], clusters=[[[1, 2]]])
    assert (quoted(document), text_of(document)) == ([["Ines"]], "Hi \nInes")


def test_names_speakers_and_genres(record):
    document = record(
        doc_key="bc/x_0", sentences=[["a"], ["b"]], speakers=[["-"], [2]], clusters=[]
    )
    assert (document.name, document.genre, document.speakers) == ("bc/x_0", "bc", ("", "2"))


@pytest.mark.parametrize(
    ("text", "mention", "words"),
    [
        ("Omar's son didn't pay 1,200.50", [0, 4], "Omar 's son did n't pay 1,200.50"),
        ("dámelo ya", [4, 6], "dáme lo ya"),
        ("我看见Ines了", [3, 7], "我 看 见 Ines 了"),
        ("😀 हिन्दी में", [2, 8], "😀 हिन्दी में"),
    ],
)
def test_a_bare_text_is_split_to_fit_its_mentions(record, quoted, text, mention, words):
    document = record(text=text, clusters=[[mention]])
    assert " ".join(document.words) == words
    assert quoted(document) == [[text[slice(*mention)]]]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"tokens": ["a"], "clusters": [[[0, 1]]]}', r"\[0, 1\] does not fit.*include their end"),
        ('{"text": "a", "clusters": [[[0, 0]]]}', r"\[0, 0\] does not fit.*exclude their end"),
        ('{"text": "a b", "clusters": [[[1, 2]]]}', "are blank"),
        ('{"text": "a", "clusters": [[0, 1]]}', r"type list\[list\[list\[int\]\]\]"),
        ('{"text": "a", "clusters": [[[0, 0, 1]]]}', "should be a pair"),
        ('{"text": "a", "clusters": [[[0, 1]]], "predicted_clusters": []}', "either could be"),
        ('{"text": "a", "clusters": [], "split_antecedents": [[3]]}', "split_antecedents"),
        ('{"text": "a", "clusters": [], "spacy_coref_version": 2}', "Upgrade"),
        ('{"tokens": ["a"], "clusters": [], "speakers": ["x", "y"]}', "2 speakers for 1 tokens"),
        ('{"tokens": ["a"], "clusters": [], "subtoken_map": [0]}', "wordpieces"),
        ('{"text": "\\ud83d", "clusters": []}', "not valid JSON"),
        ('{"clusters": []}', "no words"),
        ('{"text": "a",', "not valid JSON"),
        ('{"text": "a", "clusters": [[[0, 0.5]]]}', "but has 0.5"),
        ('{"text": "a", "clusters": [[[0, NaN]]]}', "but has NaN"),
        ('{"text": "a", "clusters": [[["0", 1]]]}', 'but has "0"'),
        ("[", "a JSON array"),
        ("[]", "not a JSON object"),
    ],
)
def test_errors_name_the_line(load, line, message):
    with pytest.raises(CorefError, match=rf"a\.jsonl, line 2: .*{message}"):
        load("a.jsonl", f"\ufeff\r\n{line}\r\n")


def test_a_record_without_clusters_is_not_annotated(record):
    with pytest.raises(CorefError, match=r'no coreference.*line 1 has no "clusters"'):
        record(text=TEXT)


@pytest.mark.parametrize(
    ("values", "expected"), [({"text": TEXT}, [10, 17]), ({"sentences": SENTENCES}, [2, 3])]
)
def test_replacing_clusters_keeps_the_other_keys_and_the_kind_of_offset(save, values, expected):
    path = save("a.jsonl", json.dumps({**values, "url": "x"}))
    (document,) = formats.read(path, annotated=False)
    predicted = replace(document, clusters=(Cluster("1", (Mention(2, 4),)),))
    formats.replace_clusters(path, [predicted], out := io.StringIO())
    assert json.loads(out.getvalue()) == {**values, "url": "x", "clusters": [[expected]]}


def test_annotations_of_one_text_can_share_their_words(record, spans):
    key = record(text="dámelo ya", clusters=[[[4, 6], [7, 9]]])
    response = record(text="dámelo ya", clusters=[[[0, 6], [7, 9]]])
    (key,), (response,) = share_words([key], [response])
    assert key.words == response.words == ("dáme", "lo", "ya")
    assert (spans(key), spans(response)) == ([[(1, 2), (2, 3)]], [[(0, 2), (2, 3)]])


def test_documents_with_their_own_tokens_keep_them(record):
    one = record(text="ab", tokens=["ab"], clusters=[])
    two = record(text="ab", tokens=["a", "b"], clusters=[])
    assert share_words([one], [two]) == [[one], [two]]


@pytest.mark.parametrize("own", [{"tokens": 9}, {"sentences": TEXT.split(". ")}])
def test_character_offsets_by_name_leave_the_users_own_fields_alone(record, quoted, own):
    document = record("fastcoref", text=TEXT, clusters=BY_CHARACTER, **own)
    assert quoted(document) == [["Ines", "She"], ["the van", "it"]]
