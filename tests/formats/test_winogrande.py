import json
from pathlib import Path

import pytest

from spacy_coref.document import CorefError
from spacy_coref.formats.brackets import read_brackets
from spacy_coref.formats.spacing import text_of
from spacy_coref.formats.winogrande import read_winogrande

DEV = Path(__file__).parents[3] / "shared/corpora/winogrande/data/dev.jsonl"


@pytest.fixture
def fill(save):
    """The documents for a sentence and its options, of which the second is right."""

    def fill(sentence, options):
        record = dict(zip(("option1", "option2"), options.split("/"), strict=True))
        line = json.dumps({"qID": "q", "sentence": sentence, "answer": "2", **record})
        return list(read_winogrande(save("a.jsonl", line)))

    return fill


@pytest.mark.parametrize(
    ("sentence", "options", "expected"),
    [
        ("Amy fed Erin as _  was ill.", "Amy/Erin", "[Amy|1] fed [Erin|2] as [she|2] was ill."),
        ("Ian beat Joel. _ won.", "Joel/Ian", "[Ian|1] beat [Joel|2]. [He|1] won."),
        (
            "Ian took Joel 's car, as _ 's van broke. Ian drove.",
            "Joel/Ian",
            "[Ian|1] took [Joel's|2] car, as [his|1] van broke. [Ian|1] drove.",
        ),
        (
            "Ian outran Joel, so the cup went to _ .",
            "Joel/Ian",
            "[Ian|1] outran [Joel|2], so the cup went to [him|1].",
        ),
        (
            "The boy put a red ball in Jo's cup. The _ was full.",
            "ball/cup",
            "The boy put [a red ball|1] in [Jo's cup|2]. [It|2] was full.",
        ),
        (
            "We chose the pears, not figs, since the _ weren't ripe.",
            "pears/figs",
            "We chose [the pears|1], not [figs|2], since [they|2] weren't ripe.",
        ),
        ("Amy fed Ian as _ was ill.", "Amy/Ian", None),
        ("Amy fed Erin as _ lost their fork.", "Amy/Erin", None),
        ("Amy's cat is fatter than Erin's as _ 's is ill.", "Amy/Erin", None),
        ("Amy met Erin, with _ being late.", "Amy/Erin", None),
        ("I put the pens in the box as the _ was big.", "pens/box", None),
        ("I put the physics in the notes as the _ was big.", "notes/physics", None),
        ("The tutor hit the desk as the _ was angry.", "desk/tutor", None),
        ("I had the red or the blue, as the _ one was new.", "red/blue", None),
        ("I had a rubber ball and a bat as the _ was new.", "bat/rubber", None),
        ("I had a cup, a mug and a cup as the _ was new.", "mug/cup", None),
        ("The _ was new, unlike the mug or the cup.", "mug/cup", None),
    ],
)
def test_a_pronoun_is_put_in_only_where_it_fits(fill, save, quoted, sentence, options, expected):
    found = fill(sentence, options)
    wanted = read_brackets(save("a.txt", expected or ""))
    assert [(text_of(d), quoted(d), d.partial) for d in found] == [
        (text_of(d), quoted(d), True) for d in wanted
    ]


def test_a_record_without_an_answer_is_refused(save):
    record = {"qID": "q", "sentence": "_ won.", "option1": "Amy", "option2": "Erin"}
    with pytest.raises(CorefError, match="line 1: not a WinoGrande record"):
        list(read_winogrande(save("test.jsonl", json.dumps(record))))


@pytest.mark.skipif(not DEV.exists(), reason="no WinoGrande in ../shared/corpora")
def test_most_of_the_published_sentences_are_kept_and_the_first_candidate_is_no_likelier():
    documents = list(read_winogrande(DEV))
    assert len(documents) > 800
    assert {len(document.clusters) for document in documents} == {2}
    first = sum(len(d.clusters[0].mentions) > len(d.clusters[1].mentions) for d in documents)
    assert 0.45 < first / len(documents) < 0.55
