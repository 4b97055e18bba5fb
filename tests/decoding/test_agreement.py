"""Decoding with agreement and turn-taking, under made-up scores."""

import numpy as np
import pytest
import spacy
from spacy.tokens import Span

from spacy_coref.decoding.entity_decoder import make_entity_decoder
from spacy_coref.decoding.passage import Passage
from spacy_coref.models.contract import Ranking
from spacy_coref.models.schemes import Scheme, Schemes

NLP = spacy.blank("en")
MENTIONS = {"i", "you", "he", "she", "we", "they", "ines", "omar"}


def entities(doc, links, **parts):
    """For each mention, its word and its entity. `links` scores a word against an earlier one."""
    tokens = [token for token in doc if token.lower_ in MENTIONS]
    scores = np.full((len(tokens), len(tokens)), -np.inf, "float32")
    for later, earlier in zip(*np.tril_indices(len(tokens), -1), strict=True):
        scores[later, earlier] = links(tokens[later], tokens[earlier])
    spans = np.array([(token.i, token.i + 1) for token in tokens])
    antecedents = np.tile(np.arange(len(tokens)), (len(tokens), 1))
    ranking = Ranking(spans, np.ones(len(tokens)), antecedents, scores)
    tracker = make_entity_decoder(**parts).start()
    return tracker.read(Passage(doc, ranking, may_cross=False))[0].entities.tolist()


def test_only_an_older_model_passes_the_rule_for_names_to_a_new_scheme():
    older = Schemes({"gum": Scheme("gum", row=0)})
    assert not older.add("mine", limit=8).knows_names
    newer = Schemes()
    assert all(newer.add(name, limit=8).knows_names for name in ("gum", "mine"))


@pytest.mark.parametrize(("knows_names", "expected"), [(False, [0, 0]), (True, [0, 1])])
def test_a_doubtful_name_is_linked_unless_the_model_knows_names(knows_names, expected):
    scores = np.array([[-np.inf], [-2]], "float32")
    spans, antecedents = np.array([(0, 1), (3, 4)]), np.zeros((2, 1), int)
    ranking = Ranking(spans, np.zeros(2), antecedents, scores, knows_names=knows_names)
    passage = Passage(NLP("Ines came. She sat."), ranking, may_cross=False)
    assert make_entity_decoder().start().read(passage)[0].entities.tolist() == expected


def everything(later, earlier):
    return 5


def same_word(later, earlier):
    return 5 if later.lower_ == earlier.lower_ else -9


@pytest.mark.parametrize(("first", "then"), [("He", "She"), ("She", "They"), ("I", "We")])
def test_a_large_entity_refuses_a_pronoun_that_disagrees(first, then):
    found = entities(NLP(f"{first} sat. " * 6 + f"{then} sat. " * 3), everything)
    assert found == [0] * 6 + [1] * 3


def test_agreement_can_be_left_out():
    assert entities(NLP("He sat. " * 6 + "She sat."), everything, agreement=False) == [0] * 7


def test_a_small_entity_may_change_its_pronoun():
    assert entities(NLP("They sat. She sat."), everything) == [0, 0]


def test_one_person_may_be_i_and_they():
    assert set(entities(NLP("I sat. " * 9 + "They sat. " * 9), everything)) == {0}


NARRATION = '"I know," said Ines. ' + "I sat. " * 8


def test_the_narrator_is_not_someone_told_of():
    def links(later, earlier):
        return 5 if earlier.text == "I" and earlier.i > 1 else -9

    *_, narrator, omar = entities(NLP(NARRATION + "Omar came."), links)
    assert omar != narrator


def far_apart(later, earlier):
    return same_word(later, earlier) if earlier.i > 1 and later.i - earlier.i < 9 else -9


def test_the_narrator_is_found_again():
    *_, before, after = entities(NLP(NARRATION + "Rain fell. " * 9 + "I left."), far_apart)
    assert before == after


def test_a_transcript_has_no_narrator():
    unquoted = NLP("I sat. " * 12 + "Rain fell. " * 9 + "I left.")
    with_speakers = NLP(NARRATION + "Rain fell. " * 9 + "I left.")
    end = len(with_speakers)
    with_speakers.spans["speakers"] = [
        Span(with_speakers, 0, end - 3, "A"),
        Span(with_speakers, end - 3, end, "B"),
    ]
    for doc in (unquoted, with_speakers):
        *_, before, after = entities(doc, far_apart)
        assert before != after


@pytest.mark.parametrize("links", [everything, lambda later, earlier: -9])
def test_each_speaker_has_one_i(links):
    doc = NLP("I sat. I left. I came.")
    doc.spans["speakers"] = [Span(doc, 0, 3, "A"), Span(doc, 3, 6, "B"), Span(doc, 6, 9, "A")]
    assert entities(doc, links) == [0, 1, 0]


def test_the_lines_of_a_transcript_give_its_speakers():
    doc = NLP("Marta: I sat.\nTeo: I left.\nMarta: I came.")
    first, second, third = entities(doc, same_word)
    assert first == third != second


@pytest.mark.parametrize("links", [everything, lambda later, earlier: -9])
@pytest.mark.parametrize("remark", ["", " (Chair)", " [laughs]"])
def test_a_label_is_its_own_speaker_and_no_other(links, remark):
    doc = NLP(f"Ines{remark}: I sat.\nOmar: I left.\nInes: I came.")
    assert entities(doc, links) == [0, 0, 1, 1, 0, 0]


def test_a_label_in_another_form_is_left_to_the_model():
    doc = NLP("Ines: I sat.\nOmar: I left.\nINES: I came.")
    assert entities(doc, same_word) == [0, 0, 1, 1, 0, 0]


def test_a_shortened_label_does_not_join_two_full_ones():
    doc = NLP("Ines Doe: Hi.\nDoe: Hi.\nOmar Doe: Hi.\nDoe: Bye.")
    spans = np.array([(0, 2), (6, 7), (11, 13)])
    scores = np.array([[-np.inf], [5], [5]], "float32")
    ranking = Ranking(spans, np.ones(3), np.zeros((3, 1), int), scores)
    choices, _ = make_entity_decoder().start().read(Passage(doc, ranking, may_cross=False))
    assert [doc[a:b].text for a, b in spans] == ["Ines Doe", "Doe", "Omar Doe"]
    assert choices.entities.tolist() == [0, 0, 1]


def test_speakers_do_not_call_themselves_you():
    def links(later, earlier):
        return {"Omar": 5, "Ines": 2}.get(earlier.text, -9) if later.text == "you" else -9

    ines, _, omar, listener = entities(NLP("Ines: I sat.\nOmar: Did you?"), links)
    assert listener == ines != omar
    *_, omar, listener = entities(
        NLP('Ines: I sat.\nOmar: "Did you?" was asked.'), links, dialogue=False
    )
    assert listener == omar


def test_speakers_take_turns():
    doc = NLP('"Ready?" said Ines.\n\n"No," said Omar.\n\n"I am."\n\n"I see."')
    ines, omar, first, second = entities(doc, same_word)
    assert (first, second) == (ines, omar)
    assert entities(doc, same_word, dialogue=False) == [0, 1, 2, 2]


def test_statements_in_the_news_do_not_take_turns():
    doc = NLP('"Good," said Ines.\n\n"Bad," said Omar.\n\n"I am sorry."')
    _, omar, speaker = entities(doc, lambda later, earlier: 5 if earlier.text == "Omar" else -9)
    assert speaker == omar


def test_the_listener_is_not_the_speaker():
    def links(later, earlier):
        return {"Ines": 5, "Omar": 2}[earlier.text] if later.text == "you" else -9

    omar, _, listener = entities(NLP('Omar rose. Ines said, "Thank you."'), links)
    assert listener == omar
