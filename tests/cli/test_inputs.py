"""What `predict`, `resolve` and `render` share: reading, streaming and reporting."""

import io
import json
import sys
from pathlib import Path

import pytest

from spacy_coref.cli import app, loading
from spacy_coref.document import MAX_CHARACTERS

TEXT = "Ines came. She sat."
LINE = json.dumps({"text": TEXT}).encode() + b"\n"
CLUSTERS = [[[0, 4], [11, 14]]]


def test_a_folder_is_read_in_order_and_other_files_are_counted(fake_cli):
    files = dict.fromkeys(["in/b.TXT", "in/a/c.md", "in/.git/d.txt", "in/e.pdf"], TEXT)
    result = fake_cli("predict in --json", files)
    assert [Path(r["source"]).as_posix() for r in result.records()] == ["in/a/c.md", "in/b.TXT"]
    assert "skipped 1 of another type, such as e.pdf" in result.stderr


@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b"\r", b"\n\n"])
def test_byte_order_marks_and_line_endings_change_nothing(fake_cli, ending):
    data = (b"\xef\xbb\xbf" + LINE.replace(b"\n", ending)) * 2
    files = {"a.jsonl": data, "a.txt": TEXT.encode("utf-8-sig") + ending}
    records = fake_cli("predict a.jsonl a.txt -", files, stdin=data).records()
    assert [record["clusters"] for record in records] == [CLUSTERS] * 5


def test_standard_input_is_text_unless_it_starts_as_json(fake_cli):
    assert fake_cli("resolve", stdin="{user} met Ines. She sat.").stdout.endswith("Ines sat.")
    assert fake_cli("resolve", stdin=b"\n" + LINE).records()[0]["text"] == TEXT
    assert (
        fake_cli("resolve --format text", stdin=LINE).stdout == '{"text": "Ines came. Ines sat."}\n'
    )


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("bad.txt", None, "bad.txt does not exist"),
        ("bad.txt", "Fine\nCafé".encode("cp1252"), "bad.txt, line 2: this is not UTF-8"),
        ("bad.txt", TEXT.encode("utf-16-le"), "bad.txt, line 1: there is a NUL"),
        ("bad.jsonl", (LINE.decode() * 3).encode("utf-16"), "as in UTF-16"),
        ("bad.json", '[\n{"text": "a"}\n]', "bad.json is not JSON lines"),
        ("bad.conll", "#begin document (a)\na (4\n", "bad.conll, line 2"),
    ],
)
def test_a_bad_file_is_reported_once_and_the_rest_are_done(fake_cli, name, content, message):
    files = {"good.txt": TEXT} | ({name: content} if content else {})
    result = fake_cli(f"predict {name} good.txt --json", files, status=1)
    [error] = result.stderr.splitlines()
    assert message in error
    assert [record["source"] for record in result.records()] == ["good.txt"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b'{"text": "cut', "not JSON"),
        (b'"a string"', "not a JSON object"),
        (b'{"body": "a"}', "there is no field 'text' among ['body']"),
        (b'{"text": null}', "'text' is null"),
        (b'{"text": "\\ud83d"}', "'\\ud83d' is half of a character"),
        (b'{"text": "\xe9"}', "this is not UTF-8"),
    ],
)
def test_a_bad_record_is_reported_and_the_rest_are_done(fake_cli, line, message):
    result = fake_cli("predict a.jsonl", {"a.jsonl": LINE + line + b"\n" + LINE}, status=1)
    assert f"a.jsonl, line 2: {message}" in result.stderr
    assert [record["clusters"] for record in result.records()] == [CLUSTERS] * 2


def test_an_empty_folder_is_an_error(fake_cli):
    Path("in").mkdir()
    assert "in has no files to read" in fake_cli("predict in", status=1).stderr


def test_a_text_may_be_longer_than_spacys_limit(fake_cli):
    text = "Ines " + ("a" * 199 + " ") * 5001 + "she"
    assert fake_cli("predict", stdin=text).stdout == "1. Ines: [Ines] [she]\n"


def test_a_text_past_our_limit_is_refused_before_the_model_loads(fake_cli):
    result = fake_cli("predict --model missing", stdin="a" * (MAX_CHARACTERS + 1), status=1)
    [error] = result.stderr.splitlines()
    assert "longer than the limit of 10,000,000 characters" in error


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("in/a.txt -o in/../in/a.txt", "would be overwritten"),
        ("in --output-dir in", "would be overwritten"),
        ("in/a.txt other/a.txt --output-dir out", "would both go to"),
    ],
)
def test_no_input_or_result_is_overwritten(fake_cli, arguments, message):
    files = {"in/a.txt": TEXT, "other/a.txt": TEXT}
    assert message in fake_cli(f"resolve {arguments}", files, status=1).stderr
    assert Path("in/a.txt").read_text() == TEXT


@pytest.mark.parametrize(
    "command", ["resolve in --output-dir in", "render b.txt --gold in -o in/a.ann"]
)
def test_a_brat_text_and_gold_data_are_inputs_too(fake_cli, command):
    files = {"in/a.txt": TEXT, "in/a.ann": "", "b.txt": TEXT}
    assert "would be overwritten" in fake_cli(command, files, status=1).stderr
    assert all(Path(name).read_text() == content for name, content in files.items())


def test_each_line_of_standard_input_is_answered_before_the_next_is_read(monkeypatch, tmp_path):
    out = tmp_path / "out.jsonl"
    n_answered = []

    class Pipe(io.TextIOWrapper):
        def readline(self, size):
            n_answered.append(out.read_text().count("\n") if out.exists() else 0)
            return super().readline(size)

    monkeypatch.setattr(loading, "FACTORY", "fake_coref")
    monkeypatch.setattr(sys, "stdin", Pipe(io.BytesIO(LINE * 3)))
    app(["predict", "-", "-o", str(out)], standalone_mode=False)
    assert n_answered == [0, 1, 2, 3]


def test_progress_is_shown_on_a_terminal_with_names_as_plain_text(monkeypatch, tmp_path, capsys):
    monkeypatch.chdir(tmp_path)
    Path("[bold]a.txt").write_text(TEXT)
    monkeypatch.setattr(loading, "FACTORY", "fake_coref")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    app(["resolve", "[bold]a.txt"], standalone_mode=False)
    out, err = capsys.readouterr()
    assert out == "Ines came. Ines sat."
    assert all(part in err for part in ("[bold]a.txt", "100%", "1 done"))


@pytest.mark.parametrize(
    "layout", ["[{}]", "[\n  {}\n]\n", "```jsonl\n{}\n```\n", "// exported\r\n{}\r\n"]
)
def test_json_in_another_layout_on_standard_input_is_not_taken_for_prose(fake_cli, layout):
    data = layout.format('{"text": "Ines came. She sat."}')
    assert "one object on each line" in fake_cli("resolve", stdin=data, status=1).stderr
    assert fake_cli("resolve --format text", stdin=data).stdout.count("Ines") == 2


@pytest.mark.parametrize("text", ["# Notes\nInes came.\nShe sat.\nEnd", "[1] Ines came. She sat."])
def test_prose_with_a_heading_on_standard_input_is_read_whole(fake_cli, text):
    assert fake_cli("resolve", stdin=text).stdout == text.replace("She", "Ines")
