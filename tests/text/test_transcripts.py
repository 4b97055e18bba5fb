import pytest
import spacy

from spacy_coref.annotations.context import find_speakers
from spacy_coref.lang.en.lexicon import LEXICON
from spacy_coref.text.transcripts import find_turns, may_be_one

NLP = spacy.blank("en")


@pytest.mark.parametrize(
    ("text", "turns"),
    [
        ("Marta: I sat.\nTeo: Good.", [("Marta", "sat."), ("Teo", "Good.")]),
        ("[00:01] Dr. Rao: I sat.\r\nTeo (Chair): Good.", [("Dr. Rao", "sat."), ("Teo", "Good.")]),
        ("Speaker 1: I sat.\n\nSpeaker 2:\tGood.", [("Speaker 1", "sat."), ("Speaker 2", "Good.")]),
        ("A: Hi.\nMore.\nB: Hi.\nA: Bye.\n\nEnd.", [("A", "More."), ("B", "Hi."), ("A", "Bye.")]),
        ("Marta: I sat.\nTeo: Good.\nSo it went.", [("Marta", "sat."), ("Teo", "Good.")]),
        ("Marta: I sat.", []),
        ("From: Marta\nSubject: my van\nNote: I sold it.", []),
        ("Step 1: You boil it.\nStep 2: You eat it.", []),
        ("Colour: red\nSize: large", []),
        ("Marta said: I sat.\nTeo said: I ran.", []),
        ("", []),
    ],
)
def test_turns(text, turns):
    doc = NLP(text)
    found = find_turns(doc, LEXICON)
    assert [(name, doc[start:end].text.split()[-1]) for start, end, name in found] == turns


def test_an_empty_group_says_that_there_are_no_speakers():
    doc = NLP("Marta: I sat.\nTeo: I ran.")
    assert set(find_speakers(doc)) == {"Marta", "Teo", ""}
    doc.spans["speakers"] = []
    assert find_speakers(doc) is None


@pytest.mark.parametrize(
    ("label", "other", "expected"),
    [
        ("JANE DOE", "Doe", True),
        ("Dr. Rao", "Rao", True),
        ("Speaker 1", "Speaker 2", False),
        ("Mr. Rao", "Mrs. Rao", False),
        ("Ann", "Anna", False),
    ],
)
def test_labels_that_may_be_one_speaker(label, other, expected):
    assert may_be_one(label, other) == may_be_one(other, label) == expected
