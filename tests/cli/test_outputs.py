"""What no command may lose: an input, an old output, or work that was done."""

import json
import os
import sys
from pathlib import Path

import pytest

from spacy_coref import batch
from spacy_coref.annotations.corpora import read_documents
from spacy_coref.document import CorefError

TEXT = "Ines came. She sat."
RECORD = {"text": TEXT}
FILES = {
    "in/a.txt": TEXT,
    "other/a.txt": TEXT,
    "brat/a.TXT": TEXT,
    "brat/a.ANN": "T1\tMention 0 4\tInes\n",
    "corp/a.conll": "Ines (1)\nShe (1)\n",
}
DOCUMENTS = {
    "conll": (
        "#begin document ({0})\nInes X{0} -\nshe X -\n#end document\n",
        "#begin document\na (4",
    ),
    "conllu": (
        "# newdoc id = {0}\n1\tInes\tX{0}" + "\t_" * 7 + "\n2\tshe" + "\t_" * 8 + "\n\n",
        "# newdoc\n1\tcut",
    ),
    "jsonl": ('{{"doc_key": "X{0}", "sentences": [["Ines", "she"]]}}\n', '{"sentences": [['),
}


def everything():
    return {path.as_posix(): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        "resolve in/a.txt -o in/../in/a.txt",
        "resolve in --output-dir in",
        "resolve in/a.txt -o hard.txt",
        "cast in -o soft.txt",
        "resolve brat -o brat/a.TXT",
        "render in --gold brat -o brat/a.ANN",
        "predict brat/a.TXT -o brat/a.ANN",
        "convert corp corp/a.conll",
        "convert brat/a.ANN brat/a.TXT --to conll",
    ],
)
def test_an_input_is_never_overwritten(fake_cli, command):
    fake_cli("predict in", FILES)
    Path("hard.txt").hardlink_to("in/a.txt")
    Path("soft.txt").symlink_to("in/a.txt")
    before = everything()
    assert "would be overwritten" in fake_cli(command, status=1).stderr
    assert everything() == before


@pytest.mark.parametrize(
    ("stream", "mode", "paths"),
    [("stdin", "r", ("-", "m.jsonl")), ("stdout", "a", ("m.jsonl", "-"))],
)
def test_nor_is_one_behind_a_standard_stream(fake_cli, monkeypatch, stream, mode, paths):
    fake_cli("resolve m.jsonl", {"m.jsonl": [RECORD]})
    with Path("m.jsonl").open(mode) as file, monkeypatch.context() as patch:
        patch.setattr(sys, stream, file)
        with pytest.raises(CorefError, match="is the input too"):
            batch.resolve(batch.Inputs(paths[0]), batch.Output(paths[1]))
    assert json.loads(Path("m.jsonl").read_text()) == RECORD


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("resolve in other --output-dir out", "would both go to"),
        ("resolve in --output-dir s3://bucket/out", "s3://bucket/out/a.txt is a URL"),
        ("render in -o https://host/a.html", "is a URL"),
        ("convert corp gs://bucket/a.jsonl", "is a URL"),
        ("resolve in --output-dir corp/a.conll", "is a file"),
    ],
)
def test_an_impossible_output_is_refused(fake_cli, command, message):
    assert message in fake_cli(command, FILES, status=1).stderr
    assert set(os.listdir()) == {"in", "other", "brat", "corp"}  # noqa: PTH208


@pytest.mark.parametrize("command", ["predict", "resolve", "render", "cast --csv"])
@pytest.mark.parametrize("name", ["keep.jsonl", "keep.conllu"])
def test_a_run_without_a_good_record_keeps_the_old_file(fake_cli, command, name):
    fake_cli(f"{command} bad.jsonl -o {name}", {"bad.jsonl": [{"body": 1}], name: "old"}, status=1)
    assert everything().keys() == {"bad.jsonl", name}
    assert Path(name).read_text() == "old"


@pytest.mark.parametrize("format", ["jsonl", "conllu"])
def test_a_stopped_run_keeps_the_old_file_and_its_own_work(fake_cli, format):
    files = {"a.jsonl": [RECORD, {"text": "Ctrl-C"}], f"keep.{format}": "old"}
    for name in (f"keep.{format}.partial", f"keep.{format}.2.partial"):
        result = fake_cli(f"predict a.jsonl -o keep.{format} --batch-size 1", files, status=130)
        assert f"are in {name}" in result.stderr
        assert len(list(read_documents(name, format))) == 1
    assert Path(f"keep.{format}").read_text() == "old"


def test_a_finished_run_replaces_the_file_behind_a_link_and_keeps_its_mode(fake_cli):
    fake_cli("predict a.jsonl -o real.jsonl", {"a.jsonl": []})
    Path("real.jsonl").chmod(0o640)
    Path("link.jsonl").symlink_to("real.jsonl")
    fake_cli("predict a.jsonl -o link.jsonl", {"a.jsonl": [RECORD, {"body": 1}]}, status=1)
    assert json.loads(Path("real.jsonl").read_text())["text"] == TEXT
    assert Path("real.jsonl").stat().st_mode & 0o777 == 0o640
    assert everything().keys() == {"a.jsonl", "real.jsonl", "link.jsonl"}


@pytest.mark.parametrize("format", DOCUMENTS)
def test_the_documents_before_a_bad_one_are_written(fake_cli, format):
    good, bad = DOCUMENTS[format]
    start = good.format(1) + good.format(2)
    expected = fake_cli(f"predict a.{format}", {f"a.{format}": start}).stdout
    assert "X1" in expected and "X2" in expected
    assert (
        fake_cli(f"predict a.{format}", {f"a.{format}": start + bad}, status=1).stdout == expected
    )
    for name in (f"out.{format}", f"out.{format}.partial"):  # the second run finds the first's file
        fake_cli(f"predict a.{format} -o out.{format}", status=1)
        assert Path(name).read_text() == expected


def test_a_run_into_a_subfolder_can_be_repeated(fake_cli):
    fake_cli("resolve notes --output-dir notes/out", {"notes/a.txt": TEXT, "notes/b/c.md": TEXT})
    first = everything()
    assert first["notes/out/b/c.md"] == b"Ines came. Ines sat."
    assert not fake_cli("resolve notes --output-dir notes/out").stderr
    assert everything() == first


def test_a_subfolder_of_the_users_own_is_not_taken_for_results(fake_cli):
    files = {"notes/a.txt": TEXT, "notes/old/a.txt": "mine"}
    for _ in range(2):
        fake_cli("resolve notes --output-dir notes/old", files, status=1)
    assert Path("notes/old/a.txt").read_text() == "mine"


@pytest.mark.parametrize("name", ["out.ndjson", "out.JSON", "out.JSONL"])
def test_any_name_for_json_gives_json(fake_cli, name):
    fake_cli(f"predict a.txt -o {name}", {"a.txt": TEXT})
    assert json.loads(Path(name).read_text())["clusters"] == [[[0, 4], [11, 14]]]


def test_a_pipe_is_written_to_and_not_replaced(fake_cli):
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    fake_cli("resolve a.txt -o pipe", {"a.txt": TEXT})
    assert os.read(reader, 100) == b"Ines came. Ines sat."
    os.close(reader)


def test_brat_suffixes_may_be_in_upper_case(fake_cli):
    assert not fake_cli("predict brat --output-dir out", FILES).stderr
    [document] = read_documents("out")
    assert len(document.clusters[0].mentions) == 2
