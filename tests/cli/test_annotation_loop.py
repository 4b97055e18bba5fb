"""From texts to an annotation tool and back, with a fake model."""

import json
from pathlib import Path

import pytest

from spacy_coref import formats

TEXTS = {"in/van.txt": "😀 Ines sang. She left.", "in/old/rain.txt": "It rained."}
OUTPUTS = {"webanno": "pre", "brat": "pre", "label-studio": "pre.json", "prodigy": "pre.jsonl"}


def names(path):
    return [document.name for document in formats.read(path)]


@pytest.mark.parametrize(("format", "path"), OUTPUTS.items())
def test_every_command_reads_what_predict_writes(fake_cli, format, path):
    fake_cli(f"predict in -o {path} --to {format}", TEXTS)
    fake_cli("predict in -o key.jsonl")
    fake_cli(f"convert {path} back.conllu")
    assert names(path) == names("back.conllu") == names("key.jsonl") == ["old/rain", "van"]
    assert json.loads(fake_cli(f"inspect {path} --json").stdout)["sizes"]["mentions"] == 2
    assert json.loads(fake_cli(f"score key.jsonl {path} --json").stdout)["conll"] == 1
    fake_cli("predict in --threshold 0.9 -o none.jsonl")
    pages = [fake_cli(f"render {path} --gold {gold}.jsonl").stdout for gold in ("key", "none")]
    assert pages[0] != pages[1] and "Ines" in pages[0]
    fake_cli(f"predict {path} --format {format} -o again.conllu")
    assert list(formats.read("again.conllu"))[1].clusters[0].mentions[1].start == 4
    assert names("again.conllu") == ["old/rain", "van"]


@pytest.mark.parametrize("format", ["prodigy", "e2e"])
def test_the_second_word_is_at_1_and_not_at_true(fake_cli, format):
    fake_cli(f"predict in/van.txt -o van.jsonl --to {format}", TEXTS)
    (document,) = formats.read("van.jsonl")
    assert repr(document.clusters[0].mentions[0].start) == "1"


def test_our_own_words_are_no_loss_to_the_user(fake_cli):
    result = fake_cli("predict a.txt -o a.json --to label-studio", {"a.txt": "Mr. Bo sang."})
    assert "cannot hold" not in result.stderr


def test_a_projects_export_is_drawn_for_one_annotator(fake_cli):
    fake_cli("predict in/van.txt -o project/source/van.tsv", TEXTS)
    for user in ("INITIAL_CAS", "ann"):
        fake_cli(f"convert project/source/van.tsv project/annotation/van.tsv/{user}.tsv")
    assert fake_cli("render project").stdout.count("<section class") == 3
    assert fake_cli("render project --annotator ann").stdout.count("<section class") == 1


def test_json_lines_keep_the_names_of_the_files(fake_cli):
    fake_cli("predict in -o pre.jsonl", TEXTS)
    fake_cli("convert pre.jsonl out --to brat")
    assert Path("out/van.ann").exists() and Path("out/old/rain.ann").exists()


@pytest.mark.parametrize(
    ("format", "suffix"), [("webanno", "tsv"), ("label-studio", "json"), ("prodigy", "jsonl")]
)
def test_a_tools_file_is_predicted_in_its_own_format(fake_cli, format, suffix):
    fake_cli(f"predict in/van.txt --threshold 0.9 -o van.{suffix} --to {format}", TEXTS)
    fake_cli(f"predict van.{suffix} --format {format} -o new/van.{suffix}")
    (document,) = formats.read(f"new/van.{suffix}", format=format)
    assert (document.name, len(document.clusters)) == ("van", 1)


@pytest.mark.parametrize("output", ["a.jsonl", "a.conllu", "a.json --to label-studio"])
def test_the_least_sure_come_first(fake_cli, output):
    fake_cli(f"predict in --least-sure-first -o {output}", TEXTS)
    assert names(output.split()[0]) == ["van", "old/rain"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--to prodigy", "--to needs --output"),
        ("--least-sure-first --output-dir out", "a folder has no order"),
        ("--least-sure-first -o out --to webanno", "a folder has no order"),
        ("-o all.tsv", "exactly one document"),
        ("-o van.xmi", "not written"),
    ],
)
def test_outputs_that_cannot_be(fake_cli, options, message):
    assert message in fake_cli(f"predict in {options}", TEXTS, status=1).stderr


def test_two_annotators_agree_on_the_texts_that_they_share(fake_cli):
    text = "Ines sang. She left her van."
    ann = [{"id": "a", "text": text, "clusters": [[[0, 4], [11, 14], [20, 23]]]}]
    bo = [{"text": "Rain.", "clusters": []}, {"text": text, "clusters": [[[0, 4], [11, 14]]]}]
    files = {"ann.jsonl": ann, "bo.jsonl": bo}
    result = fake_cli("agree ann.jsonl bo.jsonl --json -o page.html", files)
    report = json.loads(result.stdout)
    assert (report["muc"]["p"], report["muc"]["r"], list(report["documents"])) == (1, 0.5, ["a"])
    assert "1 document(s) on one side only" in result.stderr
    assert "bo.jsonl against ann.jsonl" in Path("page.html").read_text("utf-8")
    swapped = json.loads(fake_cli("agree bo.jsonl ann.jsonl --json").stdout)
    assert swapped["conll"] == pytest.approx(report["conll"])
    assert "takes two" in fake_cli("agree ann.jsonl", status=1).stderr
    assert "is the input" in fake_cli("agree ann.jsonl bo.jsonl -o bo.jsonl", status=1).stderr
