import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin, Span

from spacy_coref.document import MAX_CHARACTERS, CorefError
from spacy_coref.pipeline.long.segments import Segment

PIECES = ["Ines", "She", "Omar", "his", "the", "van", ".", ",", '"', "I", "\n\n", " ", "said"]
WORDS = st.lists(st.sampled_from(PIECES), max_size=150)
WEATHER = "Rain fell on the hills all day, and the wind did not drop until dark.\n\n"
CHAPTERS = [
    'Clara Vane lived with her father, Mr. Vane. "I am going out," said Clara.\n\n' + WEATHER * 9,
    "Mrs. Vane came home late. She was looking for Mr. Vane, but he was out.\n\n" + WEATHER * 9,
    "At noon Clara returned, and she found Mrs. Vane asleep.",
]


def with_length(pretrained, segment_length, **settings):
    nlp = spacy.blank("en")
    config = {"pretrained": str(pretrained), "segment_length": segment_length, "precision": "fp32"}
    nlp.add_pipe("neural_coref", config=config | settings)
    return nlp


@pytest.fixture(scope="module", params=["EntityDecoder", "BestAntecedent"])
def tiny(saved_tiny, request):
    return with_length(saved_tiny, 20, decoder={"@misc": f"spacy_coref.{request.param}.v1"})


@pytest.fixture(scope="module")
def novel_reader():
    return with_length("en_coref_base", 60, scheme="litbank")


@given(WORDS, st.integers(1, 40))
@settings(derandomize=True)
def test_segments_are_bounded_and_add_up_to_the_text(words, length):
    text = Segment(words, [True] * len(words), [None] * len(words), [""] * len(words))
    parts = list(text.split(length))
    assert all(0 < len(part) <= length for part in parts)
    assert sum(parts, Segment()) == text


@given(WORDS)
@settings(derandomize=True, max_examples=25, deadline=None)
def test_any_long_text_gives_valid_clusters(tiny, words):
    doc = tiny(Doc(tiny.vocab, words=words))
    spans = [(m.start, m.end) for cluster in doc._.coref.clusters for m in cluster]
    assert len(spans) == len(set(spans))
    assert not any(a < c < b < d for a, b in spans for c, d in spans)
    assert not any(doc[start].is_space or doc[end - 1].is_space for start, end in spans)
    for cluster in doc._.coref.clusters:
        pairs = list(zip(cluster.antecedents, cluster, strict=True))[1:]
        assert all((a.start, a.end) < (m.start, m.end) for a, m in pairs)


def test_given_mentions_are_kept_whole_across_segments(saved_tiny):
    nlp = with_length(saved_tiny, 5, mentions_key="mine", scheme="things")
    doc = nlp.make_doc("Ines sold the van. She missed it. " * 30)
    doc.spans["mine"] = [doc[start : start + 7] for start in range(0, 200, 9)]
    found = {(m.start, m.end) for cluster in nlp(doc)._.coref.clusters for m in cluster}
    assert found
    assert found <= {(span.start, span.end) for span in doc.spans["mine"]}


@pytest.mark.parametrize("lengths", [[5], [5, 1, 3, 8]])
def test_progress_rises_to_one_in_each_batch(saved_tiny, lengths):
    nlp, shares = with_length(saved_tiny, 20), []
    nlp.get_pipe("neural_coref").on_progress = shares.append
    list(nlp.pipe(WEATHER * n for n in lengths))
    assert len(shares) > 2
    assert shares == sorted(shares)
    assert shares[-1] == 1


def test_a_text_past_the_limit_is_refused(tiny):
    with pytest.raises(CorefError, match="stream"):
        tiny(Doc(tiny.vocab, words=["a" * 100_000] * (MAX_CHARACTERS // 100_000 + 1)))


def test_characters_are_followed_across_segments(novel_reader):
    doc = novel_reader("".join(CHAPTERS))

    def clusters_of(name):
        return {doc._.coref.cluster_of(t).index for t in doc if doc.text.startswith(name, t.idx)}

    found = [clusters_of(name) for name in ("Clara", "Mr. Vane", "Mrs. Vane")]
    assert [len(own) for own in found] == [1, 1, 1]
    assert len(set.union(*found)) == 3


def test_a_stream_keeps_ids_and_they_survive_a_docbin(novel_reader):
    stream = novel_reader.get_pipe("neural_coref").stream()
    docs = DocBin(docs=[stream(novel_reader.make_doc(text)) for text in ["", *CHAPTERS]])
    _, first, second, third = (
        {mention.text: cluster.id for cluster in doc._.coref.clusters for mention in cluster}
        for doc in docs.get_docs(novel_reader.vocab)
    )
    assert first["Clara Vane"] == first["I"] == third["Clara"] == third["she"]
    assert first["Mr. Vane"] == second["Mr. Vane"] == second["he"]
    assert second["Mrs. Vane"] == third["Mrs. Vane"]
    assert len({third["Clara"], second["Mr. Vane"], third["Mrs. Vane"]}) == 3


def test_a_lone_pronoun_in_a_turn_has_the_name_from_an_earlier_one(bundled):
    stream = bundled.get_pipe("neural_coref").stream()

    def say(speaker, text):
        doc = bundled.make_doc(text)
        doc.spans["speakers"] = [Span(doc, 0, len(doc), speaker)]
        return stream(doc)._.coref

    say("A", "Did you see Omar today?")
    [entity] = say("B", "Yes, he was at the quay.").to_json()["entities"]
    assert (entity["name"], entity["mentions"]) == ("Omar", ["he"])


def test_either_decoder_streams(tiny):
    stream = tiny.get_pipe("neural_coref").stream()
    clusters = stream(tiny.make_doc("Ines sold the van. She missed it."))._.coref.clusters
    assert [(cluster.id, cluster.name) for cluster in clusters] == [(1, "Ines"), (2, "the van")]


def test_a_stream_takes_docs(tiny):
    with pytest.raises(CorefError, match="make_doc"):
        tiny.get_pipe("neural_coref").stream()("Ines")
