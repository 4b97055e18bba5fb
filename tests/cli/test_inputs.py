"""What `predict`, `resolve` and `render` share: reading, streaming and reporting."""

import io
import json
import os
import sys
from pathlib import Path

import pytest

from spacy_coref.cli import app
from spacy_coref.document import MAX_CHARACTERS
from spacy_coref.pipeline import loader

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
        ("bad.txt", "Fine\nCafé".encode("cp1252"), "bad.txt, line 2: the text is not UTF-8"),
        ("bad.txt", TEXT.encode("utf-16-le"), "bad.txt, line 1: there is a NUL"),
        ("bad.jsonl", (LINE.decode() * 3).encode("utf-16-le"), "--encoding utf-16"),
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
        (b'{"text": "\xe9"}', "the text is not UTF-8"),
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
    text = "Ines " + ("a" * 99 + " ") * 10_001 + "she"
    assert fake_cli("predict", stdin=text).stdout == "1. Ines: [Ines] [she]\n"


def test_a_text_past_our_limit_is_refused_before_the_model_loads(fake_cli):
    result = fake_cli("predict --model missing", stdin="a" * (MAX_CHARACTERS + 1), status=1)
    [error] = result.stderr.splitlines()
    assert "longer than the limit of 10,000,000 characters" in error


def test_each_line_of_standard_input_is_answered_before_the_next_is_read(monkeypatch, capsys):
    n_answered = []

    class Pipe(io.RawIOBase):
        def readable(self):
            return True

        def readinto(self, buffer):
            n_answered.append(capsys.readouterr().out.count("\n"))
            data = LINE if len(n_answered) <= 3 else b""
            buffer[: len(data)] = data
            return len(data)

    monkeypatch.setattr(loader, "FACTORY", "fake_coref")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Pipe())))
    app(["predict", "-"], standalone_mode=False)
    assert n_answered == [0, 1, 1, 1]
    assert not sys.stdin.closed


def test_progress_is_shown_on_a_terminal_with_names_as_plain_text(monkeypatch, tmp_path, capsys):
    monkeypatch.chdir(tmp_path)
    Path("[bold]a.txt").write_text(TEXT)
    monkeypatch.setattr(loader, "FACTORY", "fake_coref")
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


@pytest.mark.parametrize(
    ("codec", "mark", "option"),
    [
        ("utf-16-le", "\ufeff", ""),
        ("utf-16-be", "\ufeff", ""),
        ("utf-8", "\ufeff", "--encoding cp1252"),
        ("utf-16-le", "", "--encoding UTF-16"),
        ("cp1252", "", "--encoding windows-1252"),
    ],
)
def test_a_mark_or_else_the_option_gives_the_encoding(fake_cli, codec, mark, option):
    text = "Ines’s café shut. She sat."
    contents = {
        "a.txt": text,
        "a.jsonl": json.dumps({"text": text}, ensure_ascii=False) + "\r\n",
        "a.conll": "#begin document (a)\r\nInes -\r\ncafé -\r\nShe -\r\n#end document\r\n",
        "b.txt": text,
        "b.ann": "T1\tMention 7 11\tcafé\n",
    }
    commands = ["predict a.txt a.jsonl -", "predict a.conll", "convert b.ann /dev/null --to e2e"]
    clean = [fake_cli(command, contents, stdin=contents["a.jsonl"]).output for command in commands]
    saved = {name: (mark + content).encode(codec) for name, content in contents.items()}
    found = [fake_cli(f"{c} {option}", saved, stdin=saved["a.jsonl"]).output for c in commands]
    assert found == clean
    assert clean[0].count(text) == 3
    fake_cli(f"predict b.ann -o c.ann {option}")
    assert Path("c.txt").read_text("utf-8-sig") == text


@pytest.mark.parametrize(
    ("arguments", "content", "message"),
    [
        ("", "Fine\rCafé".encode("cp1252"), "--encoding cp1252"),
        ("", "Fine\nCut".encode("utf-16")[:-1], "line 2: the text is not UTF-8, or is damaged"),
        ("--encoding hex", b"00", "There is no text encoding 'hex'"),
    ],
)
def test_a_wrong_encoding_is_named(fake_cli, arguments, content, message):
    assert message in fake_cli(f"predict a.txt {arguments}", {"a.txt": content}, status=1).stderr


def test_linked_folders_are_read_once(fake_cli):
    fake_cli("predict in", {"in/v2/a.txt": TEXT, "elsewhere/b.txt": TEXT})
    for link, target in {"in/latest": "v2", "in/v2/up": "..", "in/more": "../elsewhere"}.items():
        Path(link).symlink_to(target)
    sources = [record["source"] for record in fake_cli("predict in --json").records()]
    assert sources == ["in/more/b.txt", "in/v2/a.txt"]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("shut", "in/shut cannot be read: Permission denied"),
        ("gone", "in/gone cannot be read: No such file"),
        ("pipe.jsonl", "in/pipe.jsonl is a pipe or a device"),
    ],
)
def test_what_cannot_be_read_in_a_folder_is_reported(fake_cli, monkeypatch, name, message):
    fake_cli("predict in", {"in/z.jsonl": [{"text": TEXT, "clusters": CLUSTERS}]})
    path = Path("in", name)
    if name == "shut":
        path.mkdir()
        for function in ("listdir", "scandir"):  # a mode would not keep root out
            monkeypatch.setattr(os, function, refusing(getattr(os, function), path))
    elif name == "gone":
        path.symlink_to("unmounted")
    else:
        os.mkfifo(path)
    result = fake_cli("predict in", status=1)
    assert message in result.stderr
    assert len(result.records()) == 1
    assert message in fake_cli("convert in out.conll", status=1).stderr


def refusing(function, refused):
    def call(path="."):
        if str(path) == str(refused):
            raise PermissionError(13, "Permission denied")
        return function(path)

    return call


def test_a_data_dump_is_refused_before_the_model_loads(fake_cli):
    result = fake_cli("predict --model missing", stdin="Ines: " + "12,7," * 400_000, status=1)
    [error] = result.stderr.splitlines()
    assert "from character 6 ('12,7,12,7,12,7,12,7,'...), the text has no space" in error


def test_a_record_of_very_long_tokens_costs_only_itself(fake_cli):
    records = [{"text": text} for text in (TEXT, ("a" * 999 + " ") * 510, TEXT)]
    result = fake_cli("predict a.jsonl", {"a.jsonl": records}, status=1)
    assert "a.jsonl, line 2: The tokens around character 0" in result.stderr
    assert [record["clusters"] for record in result.records()] == [CLUSTERS] * 2


def test_a_long_run_of_symbols_is_kept(fake_cli):
    text = f"Ines came.\n{'=' * 3000}\nShe sat."
    assert fake_cli("resolve", stdin=text).stdout == text.replace("She", "Ines")
