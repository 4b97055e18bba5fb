from collections import Counter

import pytest
import spacy

from spacy_coref.decoding.agreement import NARRATED
from spacy_coref.decoding.cast.cast import Cast
from spacy_coref.decoding.cast.rules import CastRules
from spacy_coref.decoding.entity import Entity
from spacy_coref.decoding.memory import MemoryLimits, Row
from spacy_coref.lang.en.lexicon import LEXICON
from spacy_coref.lang.en.phrases import PHRASES
from spacy_coref.text.lexicon import MASCULINE
from spacy_coref.text.names import read_name

NLP, ENGLISH = spacy.blank("en"), LEXICON
PROPER = {"clara", "edith", "vane", "lizzy", "pip"}


def name_of(text):
    found = read_name(NLP(text)[:], ENGLISH, PHRASES, PROPER)
    return found and found[0]


@pytest.mark.parametrize(
    "texts",
    [
        ["Clara", "poor Clara", "CLARA", "Clara's", "my dear Clara"],
        ["Mr. Vane", "Mr Vane", "Mister Vane", "Mr.\nVane"],
    ],
)
def test_spellings_of_one_name(texts):
    [name] = set(map(name_of, texts))
    assert name


@pytest.mark.parametrize("text", ["She", "Sir", "Mother", "Clara's aunt", "Clara and Edith"])
def test_what_is_no_name(text):
    assert name_of(text) is None


def groups(votes, meetings=(), roles=()):
    """`votes` has, for each use of a name, the name that the model is sure it stands for."""
    cast = Cast(CastRules())
    for number, text in enumerate(votes):
        cast.add(name_of(text), Entity(number, label=text, roles=Counter(roles)))
    entities = {text: cast.forms[name_of(text)].entity for text in votes}
    for text, choices in votes.items():
        for choice in choices:
            cast.use(name_of(text), 0, {entities[choice]: 99.0} if choice else {})
    cast.regroup([(name_of(a), name_of(b)) for a, b in meetings], ENGLISH)
    leaders = {entity.identity for entity in entities.values()}
    return {frozenset(t for t, e in entities.items() if e.identity is one) for one in leaders}


def test_the_forms_of_a_name_come_together():
    votes = {"Clara Vane": [None], "Clara": ["Clara Vane"], "Miss Vane": ["Clara Vane"]}
    assert groups(votes) == {frozenset(votes)}


def test_a_pet_name_joins_its_full_form():
    assert len(groups({"Elizabeth Vane": [None], "Lizzy": ["Elizabeth Vane"] + [None] * 9})) == 1


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Mr. Vane", "Mrs. Vane"),
        ("Miss Clara Vane", "Miss Edith Vane"),
        ("Edward Vane", "Edmund Vane"),
        ("Miss Helen Vane", "Miss Eleanor Vane"),
        ("old Mr. Vane", "young Mr. Vane"),
    ],
)
def test_people_who_share_a_surname_stay_apart_whatever_links_them(a, b):
    found = groups({a: [b], b: [a], "Vane": [a, b]})
    assert len(found) == 2
    assert not any({a, b} <= group for group in found)


def test_one_link_does_not_fuse_two_people_but_an_alias_does():
    assert len(groups({"Clara": [None] * 20, "Edith": ["Clara"] + [None] * 19})) == 2
    assert len(groups({"Clara": [None] * 20, "Pip": ["Clara"] * 20})) == 1


def test_names_that_meet_in_a_clause_are_two_people():
    votes = {"Clara Vane": [None], "Miss Vane": ["Clara Vane"]}
    assert len(groups(votes, [("Clara Vane", "Miss Vane")] * 2)) == 2


def test_the_cast_forgets_the_least_important_names():
    cast = Cast(CastRules(max_names=2))
    cast.add(name_of("Clara"), Entity(0, size=100, last_seen=0))
    cast.add(name_of("Edith"), Entity(1, size=1, last_seen=100))
    cast.add(name_of("Pip"), Entity(2, size=1, last_seen=200_000))
    cast.forget(MemoryLimits().importance)
    assert set(cast.forms) == {name_of("Clara"), name_of("Pip")}


def test_memory_is_bounded_and_keeps_a_large_entity_from_long_ago():
    rows = [Row(Entity(0, size=50), 0, False)]
    rows += [Row(Entity(n, size=1, last_seen=20 * n), n, False) for n in range(1, 5000)]
    kept = (limits := MemoryLimits()).rows_to_keep(rows)
    assert len(kept) == limits.n_recent + limits.n_older
    assert kept[0] == 0
    assert kept[-limits.n_recent :] == list(range(5000 - limits.n_recent, 5000))


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Mr. Wood", "Mr. Woodhouse"),
        ("John Johnson", "Mary Johnson"),
        ("Queen Mary", "Princess Mary"),
        ("Edith", "Clara E."),
        ("Mr. Vane", "Clara Vane"),
    ],
)
def test_a_stray_link_does_not_join_names_that_only_look_alike(a, b):
    assert len(groups({a: [b] + [None] * 19, b: [None]})) == 2


def test_an_initial_does_not_join_two_full_names():
    found = groups(
        {"Clara Vane": [None], "Cora Vane": [None], "C. Vane": ["Clara Vane", "Cora Vane"]}
    )
    assert len(found) == 2


def test_one_meeting_parts_a_title_from_a_full_name():
    votes = {"Clara Vane": [None], "Mr. Vane": ["Clara Vane"]}
    assert len(groups(votes, [("Clara Vane", "Mr. Vane")])) == 2


@pytest.mark.parametrize(("n_narrated", "is_narrator"), [(0, True), (15, False)])
def test_a_narrator_gets_a_name_that_is_heard_only_in_speech(n_narrated, is_narrator):
    cast = Cast(CastRules())
    narrator = Entity(0, size=100, narrates=True)
    called = Entity(1, size=20, roles=Counter({NARRATED: n_narrated}))
    cast.add(name_of("Clara"), narrator)
    cast.add(name_of("Lizzy"), called)
    for _ in range(20):
        cast.use(name_of("Lizzy"), 0, {narrator: 0.3})
    cast.regroup([], ENGLISH)
    assert (called.identity is narrator) == is_narrator


def test_a_surname_joins_the_one_man_who_has_it_without_any_link():
    he = [MASCULINE]
    assert len(groups({"Mr. Vane": [None], "Vane": [None]}, roles=he)) == 1
    assert len(groups({"Mrs. Vane": [None], "Vane": [None]}, roles=he)) == 2
    assert len(groups({"Mr. Vane": [None], "Dr. Vane": [None], "Vane": [None]}, roles=he)) == 3


def test_a_place_does_not_join_a_man_of_its_name():
    assert len(groups({"Dr. Vane": [None], "Vane": [None]})) == 2


def test_two_usual_surnames_with_titles_stay_apart_whatever_links_them():
    assert len(groups({"Mrs. Vane": [None] * 30, "Mrs. Hall": ["Mrs. Vane"] * 10})) == 2


def test_the_i_that_ends_a_sentence_is_no_initial_of_the_next_word():
    doc = NLP('"Go," said I. Vane left. I. Vane wrote it.')
    found = [read_name(doc[w.i : w.i + 2], ENGLISH, PHRASES, PROPER) for w in doc if w.text == "I."]
    assert [bool(name) for name in found] == [False, True]
