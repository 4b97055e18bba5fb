from pathlib import Path

import pytest

MARKDOWN = "**Ines** came.\r\n\r\n```\r\nif she is None:\r\n```\r\n\r\nThen she sat.\r\n"
HTML = '<p title="as she said"><b>Ines</b> came. Then she sat.</p>'
RESOLVE = "resolve --min-probability 0"


def test_markup_follows_the_extension(fake_cli):
    fake_cli(f"{RESOLVE} in --output-dir out", {"in/a.md": MARKDOWN, "in/b.HTML": HTML})
    assert Path("out/a.md").read_bytes() == MARKDOWN.replace("she sat", "Ines sat").encode()
    assert Path("out/b.HTML").read_text() == HTML.replace("she sat", "Ines sat")


def test_the_option_overrules_the_extension(fake_cli):
    files = {"a.md": "Ines came.\n\n    Then she sat.", "b.jsonl": [{"text": HTML}]}
    assert "she sat" in fake_cli(f"{RESOLVE} a.md", files).stdout
    assert "Ines sat" in fake_cli(f"{RESOLVE} a.md --markup none").stdout
    expected = HTML.replace("she sat", "Ines sat")
    assert fake_cli(f"{RESOLVE} --markup html", stdin=HTML).stdout == expected
    assert fake_cli(f"{RESOLVE} b.jsonl --markup html").records()[0]["resolved_text"] == expected


def test_offsets_are_those_of_the_file(fake_cli):
    (record,) = fake_cli("predict a.html --json", {"a.html": HTML}).records()
    assert [[HTML[a:b] for a, b in cluster] for cluster in record["clusters"]] == [["Ines", "she"]]


@pytest.mark.parametrize("suffix", ["conll", "conllu", "spacy"])
def test_a_corpus_can_be_written_but_has_no_markup(fake_cli, suffix):
    fake_cli(f"predict a.md -o a.{suffix}", {"a.md": MARKDOWN})
    assert "Ines" in fake_cli(f"cast a.{suffix}").stdout
    assert "--markup" in fake_cli(f"resolve a.{suffix} --markup html", status=1).stderr
