"""Label Studio and Prodigy."""

import json
import re
import warnings
from pathlib import Path
from xml.etree import ElementTree

import pytest

from spacy_coref import formats
from spacy_coref.document import ENTITY_TYPES, CorefError
from spacy_coref.formats import Selection

TEXT = "😀 Ines\nLind met Bo. She left."
INES, BO, SHE = (2, 11), (16, 18), (20, 23)


def region(id_, offsets, shift=0):
    start, end = offsets
    value = {"start": start + shift, "end": end + shift, "labels": ["Noun"]}
    value["text"] = TEXT[start:end].replace("\n", "\\n")
    return {"id": id_, "type": "labels", "from_name": "label", "value": value}


def work(person, to, labels=None, shift=0, **more):
    regions = [region(id_, own, shift) for id_, own in zip("ibs", (INES, BO, SHE), strict=True)]
    link = {"type": "relation", "from_id": "s", "to_id": to, "labels": labels}
    return {"completed_by": person, "result": [*regions, link], **more}


def export(*tasks):
    data = {"corefText": TEXT, "source": "news"}
    return json.dumps([{"id": n, "data": data, "annotations": t} for n, t in enumerate(tasks, 7)])


@pytest.mark.parametrize("shift", [0, 1], ids=["characters", "UTF-16"])
def test_label_studios_own_template(load, quoted, shift):
    document = load("export.json", export([work(1, "i", shift=shift)]))
    assert (document.name, quoted(document)) == ("task_7", [["Ines Lind", "She"], ["Bo"]])


def test_a_real_export(quoted):
    """Of our tasks, from version 1.23.2, after edits in its editor. The last task was skipped."""
    with pytest.warns(UserWarning, match="1 of the 5 documents"):
        documents = list(formats.read(Path(__file__).with_name("label_studio_export.json")))
    assert {document.name: quoted(document) for document in documents} == {
        "café 1.2": [["Zoë", "She"], ["José 🇫", "him"], ["the café", "it"]],
        "markup": [["Tom", "He"], ["Ann", "she", "Ann Lee Morgan", "her"]],
        "van": [["Ines", "her"], ["sold"], ["her van", "it", "it"], ["Bo", "he"]],
        "windows": [["Mara Lind", "Her", "She"], ["the shop", "leave"], ["Her brother", "him"]],
    }


def test_annotators_are_named_and_one_is_chosen(load, quoted):
    text = export([work(1, "i"), work({"id": 2, "email": "bo@example.org"}, "b")], [work(1, "i")])
    with pytest.raises(CorefError, match=r"task_7 has several annotators.* 1, bo@example\.org"):
        load("export.json", text)
    with pytest.raises(CorefError, match="no annotator '3'"):
        load("export.json", text, selection=Selection(annotator="3"))
    with pytest.warns(UserWarning, match="1 of the 2 documents .* by bo@"):
        document = load("export.json", text, selection=Selection(annotator="bo@example.org"))
    assert ["Bo", "She"] in quoted(document)


@pytest.mark.parametrize(
    "works",
    [
        [work(1, "b"), work(2, "i", was_cancelled=True)],
        [work(1, "b", ground_truth=True), work(2, "i")],
        [work(1, "i"), work(1, "b")],
    ],
)
def test_the_only_sensible_annotation_is_taken(load, quoted, works):
    assert ["Bo", "She"] in quoted(load("export.json", export(works)))


@pytest.mark.parametrize(
    ("label", "meaning"),
    [
        *((label, "same") for label in ("IDENT", "is_identical", "hasIdentity", "refers to")),
        *((label, "other") for label in ("president_of", "RESIDENT", "prefers", "near-identity")),
    ],
)
def test_what_a_label_means(label, meaning):
    assert Selection().meaning([label]) == meaning


def test_relations_of_unknown_meaning_are_not_left_out_silently(load, quoted):
    links = [{"type": "relation", "from_id": "b", "to_id": "i", "labels": ["pronoun"]}]
    text = export([{"result": work(1, "i")["result"] + links}])
    with pytest.warns(UserWarning, match="1 relation.* not read as coreference: pronoun"):
        assert len(load("export.json", text).clusters) == 2
    with warnings.catch_warnings(action="error"):
        assert len(load("export.json", text.replace("pronoun", "bridging")).clusters) == 2
        both = load("export.json", text, selection=Selection(relations=["unlabelled", "pronoun"]))
    assert quoted(both) == [["Ines Lind", "Bo", "She"]]
    split = text.replace("pronoun", "SplitAntecedent")
    with pytest.raises(CorefError, match="its relations are SplitAntecedent, unlabelled"):
        load("export.json", split, selection=Selection(relations="misspelt"))


def test_an_exports_predictions_are_not_gold(load):
    text = json.dumps([{"data": {"text": TEXT}, "annotations": [], "predictions": [work(1, "i")]}])
    with pytest.raises(CorefError, match="no document has a finished annotation"):
        load("export.json", text)
    assert load("export.json", text, annotated=False).words[1] == "Ines"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (export([work(1, "i", shift=2)]), "task 1: a span quotes 'Ines.* at 4-13"),
        (export([work(1, "x")]), "task 1: a relation names 'x'"),
        (export([work(1, "i", ["Bridging"])]), "its relations are Bridging"),
        (export([work(1, "i")]).replace('"labels", "f', '"hypertextlabels", "f'), "Only Labels on"),
        (export([{"result": [3]}]), "task 1: this is not a task of Label Studio"),
        (export([work(1, "i")])[:-1], "not valid JSON"),
        ('[{"text": "a", "annotation_id": 1}]', "JSON-MIN"),
        ("[]\n", "holds no documents"),
        ("", "holds no documents"),
    ],
)
def test_bad_exports(load, text, message):
    with pytest.raises(CorefError, match=message):
        load("export.json", text)


@pytest.fixture
def config_in_docs():
    page = (Path(__file__).parents[3] / "docs/annotation-tools.md").read_text("utf-8")
    return re.search("```xml\n(.*?)```", page, re.S)[1]


@pytest.fixture
def task(load, tmp_path, spanish):
    formats.write([load("a.conllu", spanish)], tmp_path / "tasks.json", format="label-studio")
    (task,) = json.loads((tmp_path / "tasks.json").read_text("utf-8"))
    return task


def test_label_studios_sdk_accepts_our_predictions(config_in_docs, task):
    sdk = pytest.importorskip("label_studio_sdk.label_interface")
    interface, (prediction,) = sdk.LabelInterface(config_in_docs), task["predictions"]
    interface.validate()
    assert interface.validate_prediction(prediction, return_errors=True) == []
    prediction["result"][0]["value"]["labels"] = ["unheard of"]
    assert not interface.validate_prediction(prediction)


def test_tasks_fit_the_config_in_the_docs(config_in_docs, task):
    config = ElementTree.fromstring(config_in_docs)
    labels, relations = ({e.get("value") for e in config.iter(t)} for t in ("Label", "Relation"))
    assert labels == {"Mention", *ENTITY_TYPES}
    assert config.find(".//Text").get("value").removeprefix("$") in task["data"]
    results = task["predictions"][0]["result"]
    assert {r["type"] for r in results} == {"labels", "relation"}
    for result in results:
        if result["type"] == "relation":
            assert set(result["labels"]) <= relations
        else:
            names = {"name": result["from_name"], "toName": result["to_name"]}
            assert names == config.find("Labels").attrib
            assert set(result["value"]["labels"]) <= labels


def prodigy(head, **more):
    words = re.finditer(r"\w+|[^ ]", TEXT)
    tokens = [{"text": word[0], "start": word.start(), "end": word.end()} for word in words]
    ines = {"start": 2, "end": 11, "token_start": 1, "token_end": 3, "label": "NP"}
    bo = {"start": 16, "end": 18, "token_start": 5, "token_end": 5, "label": "NP"}
    she = {"start": 20, "end": 23, "token_start": 7, "token_end": 7, "label": None}
    relation = {"head": head, "child": 7, "child_span": she, "label": "COREF"}
    task = {"text": TEXT, "tokens": tokens, "spans": [ines, bo], "relations": [relation]}
    return json.dumps(task | {"answer": "accept"} | more) + "\n"


def test_prodigys_candidates_count_only_if_they_are_linked(load, quoted):
    document = load("db.jsonl", prodigy(3, meta={"id": "van"}))
    assert (document.name, quoted(document)) == ("van", [["Ines Lind", "She"]])


def test_tasks_that_another_program_has_saved(load):
    def with_points(text):
        return json.dumps(json.loads(text, parse_int=float))

    task, tasks = prodigy(3), export([work(1, "i")]).replace('"id": 7', '"id": "7"')
    assert load("db.jsonl", with_points(task) + "\r\r") == load("db.jsonl", task)
    assert load("db.jsonl", f"{task[:-1]}\r{task}") == load("db.jsonl", task)
    assert load("export.json", with_points(tasks)) == load("export.json", tasks)


def test_prodigys_annotators_and_answers(load, quoted):
    text = prodigy(3, _annotator_id="ann") + prodigy(5, _annotator_id="bo")
    with pytest.raises(CorefError, match=r"--annotator, from ann, bo\."):
        load("db.jsonl", text + prodigy(3, _annotator_id="cy", answer="reject"))
    assert quoted(load("db.jsonl", text, selection=Selection(annotator="bo"))) == [["Bo", "She"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (prodigy(3).replace('"token_end": 3', '"token_end": 4'), "line 1: the span at 2-11 is not"),
        (prodigy(3, text="A" + TEXT[1:]), "line 1: a span quotes '😀'"),
        (prodigy(99), "line 1: a relation has the head 99"),
    ],
)
def test_bad_prodigy_tasks(load, text, message):
    with pytest.raises(CorefError, match=message):
        load("db.jsonl", text)
