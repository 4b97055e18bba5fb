import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_coref.annotations.context import get_info
from spacy_coref.annotations.docbin import write_docbin
from spacy_coref.document import Cluster, Document, Mention
from spacy_coref.formats.brackets import read_brackets
from spacy_coref.formats.spacing import text_of
from spacy_coref.lang.en.names import FEMININE, MASCULINE
from spacy_coref.lang.en.occupations import OCCUPATIONS
from spacy_coref.training.augment.plain_sentences import plain_sentences
from spacy_coref.training.augment.retelling import retell, with_occupations
from spacy_coref.training.corpus import make_excerpts
from spacy_coref.training.excerpts import replace_words


def texts(document):
    return [
        [" ".join(document.words[m.start : m.end]) for m in c.mentions] for c in document.clusters
    ]


def sentences(sentence):
    return list(plain_sentences("book", f"It was late. {sentence} Then it rained."))


def test_replaced_words_carry_their_mentions_and_drop_those_inside(tiny_corpus):
    new = replace_words(tiny_corpus[1], {(0, 1): ["The", "cook", "'s", "son"], (2, 4): ["Ana"]})
    assert text_of(new) == "The cook's son rang Ana. She thanked him."
    assert texts(new) == [["The cook 's son", "him"], ["Ana", "She"]]


def test_a_narrator_in_the_past_tense_becomes_a_person_apart():
    [found] = sentences("I carried her trunk until she took my place.")
    assert text_of(found) == "He carried her trunk until she took his place."
    assert texts(found) == [["her", "she"], ["He", "his"]]


@pytest.mark.parametrize(
    "sentence",
    [
        "He knew that she had followed him to the gate.",
        "I am sure that she has lost her way.",
        "She left her gloves on the garden wall.",
        '"I lent her my own horse," she said to nobody.',
    ],
)
def test_a_sentence_that_form_alone_cannot_settle_is_passed_over(sentence):
    assert sentences(sentence) == []


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.integers())
def test_each_person_keeps_one_gender_and_each_pronoun_its_case(seed):
    [source] = sentences("Then he took her lamp, and his dog followed her.")
    tellings = list(retell(source, random.Random(seed)))
    assert tellings
    for telling in tellings:
        (first, possessive), (second, thing) = texts(telling)
        assert possessive in ("his", "her")
        assert thing in ("him", "her")
        assert second.endswith("'s") or second in ("his", "her")
        if first.startswith("the "):
            assert first.removeprefix("the ") in OCCUPATIONS
        else:
            assert first in (MASCULINE if possessive == "his" else FEMININE)


def test_an_occupation_is_as_often_a_she_as_a_he():
    words = ("Omar", "lost", "his", "hat", ".")
    source = Document("a", words, (Cluster("1", (Mention(0, 1), Mention(2, 3))),))
    rng = random.Random(0)
    tellings = [telling for _ in range(2000) for telling in retell(source, rng)]
    feminine = ["her" in telling.words for telling in tellings if telling.words[0] == "The"]
    assert 0.43 < sum(feminine) / len(feminine) < 0.57


def test_lone_mentions_in_retold_sentences_give_a_scheme_no_singletons(
    tiny_corpus, overfitted, tmp_path
):
    [source] = sentences("Then he took her lamp, and his dog ran away.")
    retold = list(retell(replace(source, partial=False), random.Random(0)))
    assert any(len(cluster.mentions) == 1 for d in retold for cluster in d.clusters)
    write_docbin([tiny_corpus[1], *retold], path := tmp_path / "corpus.spacy")
    assert not any(get_info(e.reference).singletons for e in make_excerpts(path)(overfitted))


def test_names_become_occupations_and_the_pronouns_stay(tmp_path):
    (path := tmp_path / "cases.txt").write_text(
        "# kind: test scheme: ontonotes\n"
        "[Amy|1] took [Erin's|2] coat. [Amy|1] knew that [she|2] was warm.\n"
        "[The cup|1] hit [the floor|2] and [it|1] broke.\n"
    )
    people, things = read_brackets(path)
    a, b = random.Random(0).sample(OCCUPATIONS, 2)
    told = with_occupations(people, random.Random(0))
    assert text_of(told) == f"The {a} took the {b}'s coat. The {a} knew that she was warm."
    assert texts(told) == [[f"The {a}", f"The {a}"], [f"the {b} 's", "she"]]
    assert with_occupations(things, random.Random(0)) is None
