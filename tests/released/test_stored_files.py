"""What release 0.1.0 stored still opens, and gives the results that it gave there."""

import json
import shutil
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin
from typer.testing import CliRunner

from spacy_coref.annotations.docbin import read_docbin
from spacy_coref.cli import app
from spacy_coref.view import CorefView


@pytest.fixture
def results(tmp_path, monkeypatch):
    shutil.unpack_archive(Path(__file__).with_name("files.zip"), tmp_path)
    monkeypatch.chdir(tmp_path)
    return json.loads(Path("results.json").read_text())


def assert_same(nlp, records):
    assert len(records) == 2
    for record in records:
        found = nlp(record["text"])._.coref.to_json()
        assert found["clusters"] == record["clusters"] != []
        for entity, expected in zip(found["entities"], record["entities"], strict=True):
            expected["probabilities"] = pytest.approx(expected["probabilities"], abs=5e-4)
            assert {key: entity[key] for key in expected} == expected


def test_a_pipeline(results):
    shutil.rmtree("encoder")
    assert_same(spacy.load("finished/model"), results["pipeline"])


@pytest.mark.parametrize(("kind", "folder"), [("compact", "compact"), ("pipeline", "model")])
def test_a_model_given_as_pretrained(results, kind, folder):
    nlp = spacy.blank("en")
    nlp.add_pipe("neural_coref", config={"pretrained": f"finished/{folder}", "precision": "fp32"})
    assert_same(nlp, results[kind])


def test_a_stopped_run_resumes_to_the_same_model(results):
    done = CliRunner().invoke(app, ["train", "stopped/config.cfg", "-o", "stopped"])
    assert done.exit_code == 0, done.output
    assert "Resuming after step 146 of 150." in done.output
    assert_same(spacy.load("stopped/model"), results["pipeline"])


def test_a_finished_run_is_known_as_one(results):
    done = CliRunner().invoke(app, ["train", "finished/config.cfg", "-o", "finished"])
    assert done.exit_code == 0, done.output
    assert "This run is finished" in done.output


def test_a_docbin(results):
    docs = DocBin().from_disk("corpus.spacy").get_docs(spacy.blank("en").vocab)
    stored = list(zip(read_docbin("corpus.spacy"), docs, results["corpus"], strict=True))
    assert len(stored) == 4
    for document, doc, expected in stored:
        clusters = expected.pop("clusters")
        assert [[[m.start, m.end] for m in c.mentions] for c in document.clusters] == clusters
        assert [[[m.start, m.end] for m in c] for c in CorefView(doc).clusters] == clusters
        assert json.loads(json.dumps({key: getattr(document, key) for key in expected})) == expected
