"""Quotations, cast files and saved streams, with the bundled model."""

import json

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_coref.document import CorefError
from spacy_coref.lang.en.phrases import PHRASES
from spacy_coref.markup import make_doc
from spacy_coref.pipeline.component import find_component
from spacy_coref.storage import streams

TALK = """Clara Vane found Omar on the pier.

"Have you seen my boat?" asked Clara.

"I sold it," said Omar, "to a fisherman."

"You had no right!"

"I needed the money."

Clara turned away. She walked home."""
PARTS = [TALK, '"Will you forgive me?" said Omar.\n\n"Never."', "Miss Vane kept her word. He left."]


def said(doc):
    return [(q.span.text, q.speaker and q.speaker.name) for q in doc._.coref.quotations]


@pytest.fixture(scope="module")
def fiction(bundled):
    """Makes pipelines with other settings around one set of weights."""

    def make(**settings):
        nlp = spacy.blank("en")
        config = {"scheme": "litbank", "precision": "fp32", **settings}
        nlp.add_pipe("neural_coref", config=config).model.hold(find_component(bundled).trained)
        return nlp

    return make


@pytest.mark.parametrize("marks", ['""', "“”", "‘’", "''"])
def test_tagged_split_and_untagged_speeches(fiction, marks):
    pieces = TALK.split('"')
    text = "".join(piece + marks[i % 2] for i, piece in enumerate(pieces[:-1])) + pieces[-1]
    doc = fiction()(text)
    assert [name for _, name in said(doc)] == ["Clara Vane", "Omar", "Omar", "Clara Vane", "Omar"]
    assert all(0.5 < quotation.probability <= 1 for quotation in doc._.coref.quotations)
    words = {word.text: doc._.coref.cluster_of(word) for word in doc}
    assert [words[word].name for word in ("my", "I", "You")] == ["Clara Vane", "Omar", "Omar"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"Prices will fall," the minister said.', [('"Prices will fall,"', "the minister")]),
        ('Ines read "The Salt Road" on the train.', [('"The Salt Road"', None)]),
        ("—Sit down, said Ines.", [("—Sit down,", "Ines")]),
        (
            'Omar said, "I rowed out.\n\n"Then I slept."',
            [('"I rowed out.', "Omar"), ('"Then I slept."', "Omar")],
        ),
        (
            '"We are closing the mill," said Ines Lind, its owner.\n\n"It has lost money."',
            [('"We are closing the mill,"', "Ines Lind"), ('"It has lost money."', "Ines Lind")],
        ),
    ],
)
def test_news_titles_dashes_and_paragraphs(bundled, text, expected):
    found = [(words, name and name.split(",")[0]) for words, name in said(bundled(text))]
    assert found == expected


@pytest.mark.parametrize(
    ("tag", "name"),
    [
        ("said a sailor.", "a sailor"),
        ("an old man shouted.", "an old man"),
        ("said Omar, a sailor.", "Omar"),
    ],
)
def test_a_speaker_who_is_mentioned_once_is_not_taken_for_another(bundled, tag, name):
    assert said(bundled(f'{TALK}\n\n"Mind the rope," {tag}'))[-1][1] == name


def test_quotations_are_stored(bundled):
    doc = bundled(TALK + '\n\n"Mind the rope," a sailor called.')
    [binned] = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(bundled.vocab)
    assert said(binned) == said(Doc(bundled.vocab).from_bytes(doc.to_bytes())) == said(doc)
    first, *_, last = json.loads(json.dumps(doc._.coref.to_json()))["quotations"]
    assert doc.text[slice(*first["span"])] == '"Have you seen my boat?"'
    assert doc._.coref.clusters[first["speaker"]].name == first["name"] == "Clara Vane"
    assert (last["speaker"], last["name"]) == (None, "a sailor")


def test_a_quotation_in_markup(bundled):
    doc = bundled(make_doc(bundled, '<p class="a">"I <b>won</b>," said Ines.</p>', "html"))
    assert said(doc) == [('"I <b>won</b>,"', "Ines")]


def test_a_cast_file_joins_parts_and_names(fiction, tmp_path):
    (path := tmp_path / "cast.csv").write_text(
        "name,other_names\nThe Heron,Omar; the ferryman\nClara,\nClara Vane,\nPia,I\n"
    )
    text = "I met Omar. The ferryman greeted Clara Vane, and poor Clara smiled. I waved."
    nlp = fiction(cast_file=str(path))
    for doc in (nlp(text), find_component(nlp).stream()(nlp.make_doc(text))):
        assert {c.name: [m.text for m in c] for c in doc._.coref.clusters} == {
            "Pia": ["I", "I"],
            "The Heron": ["Omar", "The ferryman"],
            "Clara Vane": ["Clara Vane"],
            "Clara": ["poor Clara"],
        }


def test_a_name_that_two_characters_claim_is_reported(fiction, tmp_path):
    (path := tmp_path / "cast.csv").write_text("name,other_names\nClara,Vane\nEdith,Vane\n")
    with pytest.warns(UserWarning, match="'Vane' is left to the model"):
        fiction(cast_file=str(path))
    with pytest.raises(CorefError, match="cast_file needs"):
        fiction(cast_file=str(path), decoder={"@misc": "spacy_coref.BestAntecedent.v1"})


@pytest.mark.parametrize("decoder", ["EntityDecoder", "BestAntecedent"])
def test_a_resumed_stream_equals_one_that_never_stopped(fiction, tmp_path, decoder):
    nlp = fiction(decoder={"@misc": f"spacy_coref.{decoder}.v1"})
    start, path = find_component(nlp).stream, tmp_path / "book.stream"
    whole = start()
    start().to_disk(path)
    for part in PARTS:
        resumed = start().from_disk(path)
        found, expected = (own(nlp.make_doc(part))._.coref.to_json() for own in (resumed, whole))
        assert found == expected
        resumed.to_disk(path)


def test_a_speaker_from_an_earlier_part_keeps_the_id(fiction):
    nlp = fiction()
    read = find_component(nlp).stream()
    first, second = (read(nlp.make_doc(part))._.coref.quotations for part in PARTS[:2])
    assert [q.speaker.id for q in second] == [first[1].speaker.id, first[0].speaker.id]


def test_a_saved_stream_that_does_not_fit_is_refused(fiction, overfitted, monkeypatch):
    nlp = fiction()
    read = find_component(nlp).stream()
    read(nlp.make_doc(PARTS[2]))
    data = read.to_bytes()
    for bad in (b"", data[:-9], data[:-1] + b"?", data.replace(b"Vane", b"Lind")):
        with pytest.raises(CorefError, match="damaged"):
            read.from_bytes(bad)
    for other, problem in ((overfitted, "model"), (fiction(scheme="gum"), "scheme")):
        with pytest.raises(CorefError, match=f"another {problem}"):
            find_component(other).stream().from_bytes(data)
    monkeypatch.setattr(streams, "FORMAT_VERSION", 0)
    with pytest.raises(CorefError, match="Upgrade"):
        read.from_bytes(data)


def test_without_a_name_the_usual_description_names_a_speaker():
    doc = spacy.blank("en")("a tall man, " + "the man, " * 5 + "sir, " * 9)
    starts = [0, *(comma.i + 1 for comma in doc[:-1] if comma.text == ",")]
    ends = [comma.i for comma in doc if comma.text == ","]
    doc.spans["coref_clusters_1"] = [doc[a:b] for a, b in zip(starts, ends, strict=True)]
    assert doc._.coref.clusters[0].name == "the man"


@pytest.mark.parametrize(
    ("text", "is_pronoun"),
    [
        ('"Go," said I.', True),
        ('"Go," said\nI. Omar went.', True),
        ('"Not I."', True),
        ("It was built by I. M. Pei.", False),
        ("I. Newton wrote it.", False),
        ("She served Elizabeth I.", False),
        ("The end\n\nI.\n\nIt rained.", False),
    ],
)
def test_a_pronoun_with_a_full_stop_is_told_from_an_initial(text, is_pronoun):
    [token] = (token for token in spacy.blank("en")(text) if token.text == "I.")
    assert PHRASES.word(token) == ("i" if is_pronoun else "i.")


def test_said_i_with_a_full_stop_is_the_narrator(fiction, tmp_path):
    text = 'I met Omar on the pier.\n\n"Go," said I.\n\n"Why?" said Omar.\n\n"I am tired," said I.'
    doc = fiction()(text)
    narrator = doc._.coref.cluster_of(doc[0])
    assert [name for _, name in said(doc)] == ["I", "Omar", "I"]
    assert narrator.pronouns == {"i": 4}
    (path := tmp_path / "cast.csv").write_text("name,other_names\nPia,I\n")
    named = fiction(cast_file=str(path))('"Go," said I.')
    assert said(named) == [('"Go,"', "Pia")]
    assert said(fiction()('"Go," said I. M. Pei.')) == [('"Go,"', "I. M. Pei")]


def test_said_i_ends_the_tag_of_a_speech_after_a_dash(fiction):
    doc = fiction()("I met Omar.\n\n—Go, said I. You must.")
    assert said(doc) == [("—Go,", "I"), ("You must.", "I")]
