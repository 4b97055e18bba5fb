import pytest
from spacy.tokens import Span

from spacy_coref.view import CorefView

OPENING = "Marta: I sat.\nTeo: "


@pytest.mark.parametrize(
    ("said", "result"),
    [
        ("I bought my first car.", "Teo bought Teo's first car."),
        ("I'm late, so I really hurry.", "Teo is late, so I really hurry."),
        ("I think you are right.", "Teo thinks Marta is right."),
        ("I don't want yours.", "Teo doesn't want Marta's."),
        ("I've paid, and I'll go.", "Teo has paid, and Teo will go."),
        ("Do you like me?", "Does Marta like Teo?"),
        ("Aren't you glad that I told you?", "Isn't Marta glad that Teo told Marta?"),
        ("You were late. That is mine.", "Marta was late. That is Teo's."),
        ("I lost [1 my key]. Find [1 it].", "Teo lost Teo's key. Find Teo's key."),
        ("Ada and I are here.", None),
        ("I buy and sell.", None),
        ("I put it there.", None),  # now or then
        ("I hurt myself.", None),
        ("I am Teo.", None),
        ("Thank you. It is, you know, odd. Oh my God.", None),
        ("If you heat ice, you get water.", None),
        ("You both left.", None),
        ("Ada said, “I am late.”", None),
        ("Henry I was in the mine.", None),
    ],
)
def test_i_and_you(resolve, said, result):
    assert resolve(OPENING + said, speakers=True) == f"Marta: Marta sat.\nTeo: {result or said}"


def test_they_stay_by_default(resolve):
    assert resolve(OPENING + "I saw you.") == OPENING + "I saw you."


def test_among_three_nobody_knows_who_you_are(resolve):
    assert resolve(f"{OPENING}Hello.\nAda: I saw you.", speakers=True).endswith("Ada saw you.")


def test_with_other_options(resolve):
    text = OPENING + "I sold my van to you."
    assert resolve(text, speakers=True, first_in_sentence=True).endswith("Teo sold my van to you.")
    assert resolve(text, speakers=True, first_per_entity=True).endswith("sold my van to Marta.")
    assert resolve(text, speakers=True, min_probability=1).endswith("sold Teo's van to you.")
    assert resolve(text, speakers=True, brackets=True).endswith("my [Teo] van to you [Marta].")


def test_the_docs_own_speakers_come_first(marked):
    doc = marked("Marta: [1 I] sat.\nTeo: I ran.")
    doc.spans["speakers"] = [Span(doc, 0, 5, "Ines_Lind"), Span(doc, 5, len(doc), "Omar")]
    edits = CorefView(doc).resolve(speakers=True).edits
    assert [(e.replacement, e.cluster) for e in edits] == [("Ines Lind", 0), ("Omar", None)]


def test_a_chunk_never_has_half_of_an_agreement(blank):
    doc = blank(OPENING + "Do you sing?")
    assert CorefView(doc).resolve(doc[-3:], speakers=True).text == "you sing?"
