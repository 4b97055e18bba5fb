import random

import pytest

from spacy_coref.formats.brackets import read_brackets
from spacy_coref.lang.en.pronouns import GENDERS
from spacy_coref.training.augment.handovers import hand_over


@pytest.fixture
def tell(tmp_path):
    def told(line):
        (path := tmp_path / "text.txt").write_text(line)
        [document] = read_brackets(path)
        return [text for seed in range(20) for text in hand_over(document, random.Random(seed))]

    return told


def people(text):
    return [[" ".join(text.words[m.start : m.end]) for m in c.mentions] for c in text.clusters]


def test_a_second_person_takes_over_the_later_pronouns(tell):
    texts = tell("[Omar|1] rowed out. [He|1] fished. [He|1] slept. [He|1] lost [his|1] oar.")
    whole = [people(text) for text in texts if "rowed" in text.words and "oar" in text.words]
    assert {tuple(map(len, own)) for own in whole} == {(1, 4), (2, 3), (5,)}
    for first, second in (own for own in whole if len(own[0]) == 2):
        assert second[0].lower() not in GENDERS
        assert len({GENDERS[word.lower()] for word in first[1:] + second[1:]}) == 1
    assert all(text.partial and text.genre == "handover" for text in texts)


def test_a_pronoun_is_parted_from_someone_whom_it_cannot_mean(tell):
    pairs = [people(text) for text in tell("[She|1] rowed out. [She|1] fished.")]
    assert [["I"], ["He"]] in pairs or [["I"], ["She"]] in pairs
    titled = [own for own in pairs if own[0][0].split()[0] in ("Mrs.", "Ms", "Ms.", "Miss", "Lady")]
    assert titled
    assert all((own[-1][-1] == "She") == (len(own) == 1) for own in titled)


@pytest.mark.parametrize(
    "line",
    [
        "[Omar|1] met [Teo|2]. [He|1] thanked [him|2].",
        '[Omar|1] sat. "Good," [he|1] said.',
        "[Omar|1], poor man, sat. [He|1] wept.",
    ],
)
def test_texts_in_which_more_would_have_to_change_are_left_out(tell, line):
    assert tell(line) == []
