import random

import pytest
import spacy
from spacy.tokens import Span

from spacy_coref.models.corefqa.queries import Questioner
from spacy_coref.models.encoder.transformer import build_encoder
from spacy_coref.models.encoder.words import Words

FILLER = "It rained all day. " * 30


@pytest.fixture(scope="module")
def encoder(tiny_encoder):
    return build_encoder(tiny_encoder, speakers=True).initialize()


@pytest.fixture(scope="module")
def ask(encoder):
    def ask(doc, span, n_windows=1, n_echoes=0):
        words = Words.from_doc(doc)
        questioner = Questioner(encoder, words, encoder.pieces_of(doc, words))
        return questioner.about(span, n_windows, n_echoes)

    return ask


@pytest.fixture(scope="module")
def text_of(encoder):
    return encoder.transformer.tokenizer.decode


@pytest.fixture(scope="module")
def nlp():
    return spacy.blank("en")


def test_the_question_is_the_sentence_with_its_mention_marked(nlp, ask, text_of):
    [query] = ask(nlp("Ines sold the van. She missed it."), (7, 8))
    marked = " She missed<mask> it<mask>."
    assert text_of(query.ids) == f"<s>{marked}</s></s> Ines sold the van.{marked}</s>"


def test_a_marker_in_the_text_stays_text(nlp, encoder, ask):
    doc = nlp("Omar <mask> rang </s>.")
    [query] = ask(doc, (0, 1))
    tokenizer = encoder.transformer.tokenizer
    assert query.ids.count(tokenizer.mask_token_id) == 4
    assert query.ids.count(tokenizer.sep_token_id) == 3
    assert " <mask> rang </s>." in tokenizer.decode(query.ids)


def test_speakers_are_written_in_but_are_no_words(nlp, ask, text_of):
    doc = nlp("I won. I lost.")
    doc.spans["speakers"] = [Span(doc, 0, 3, "Ines"), Span(doc, 3, 6, "Omar")]
    [query] = ask(doc, (3, 4))
    marked = " Omar: <mask>I<mask> lost."
    assert text_of(query.ids) == f"<s>{marked}</s></s> Ines: I won.{marked}</s>"
    assert len(query.words) == len(doc)


def test_an_echo_reaches_a_word_beyond_the_window(nlp, ask):
    doc = nlp(f"Omar sold the van. {FILLER}The van won.")
    near, echo = ask(doc, (len(doc) - 4, len(doc) - 2), n_echoes=1)
    assert 3 not in near.words
    assert {2, 3} <= set(echo.words)


def test_all_the_windows_overlap_and_each_word_keeps_its_pieces(nlp, ask, text_of):
    rng = random.Random(0)
    for _ in range(15):
        vocabulary = ["Ines", "sold", "zebu", "it", ".", "The", "<mask>"]
        doc = nlp(" ".join(rng.choices(vocabulary, k=rng.randint(1, 90))))
        start = rng.randrange(len(doc))
        queries = ask(doc, (start, rng.randint(start + 1, len(doc))), n_windows=None)
        for query in queries:
            assert len(query.ids) <= 64
            bounds = zip(query.starts, query.ends, strict=True)
            words = [text_of(query.ids[a:b]).strip() for a, b in bounds]
            assert words == [doc[i].text for i in query.words]
        for i in range(len(doc)):
            assert any({i, min(i + 1, len(doc) - 1)} <= set(query.words) for query in queries)
