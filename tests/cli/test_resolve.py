from dataclasses import asdict
from pathlib import Path

import pytest

from spacy_coref.cli.resolve import _rewriting
from spacy_coref.rewriting.options import Options

TEXT = "Ines came. She took her hat."
RESOLVED = "Ines came. Ines took Ines's hat."


@pytest.mark.parametrize("space", [" ", "\r\n", "\r", "\t \u00a0é\n\n"])
def test_every_character_outside_an_edit_is_kept(fake_cli, space):
    text = f"{space}Ines came.{space}She sat.{space}"
    expected = text.replace("She", "Ines").encode()
    assert fake_cli("resolve a.txt", {"a.txt": text}).stdout_bytes == expected
    assert fake_cli("resolve -", stdin=text.encode()).stdout_bytes == expected


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", RESOLVED),
        ("--first-in-sentence", "Ines came. Ines took her hat."),
        ("--min-probability 0.99", TEXT),
        ("--brackets --first-in-sentence", "Ines came. She [Ines] took her hat."),
    ],
)
def test_rewriting_options(fake_cli, options, expected):
    assert fake_cli(f"resolve {options}", stdin=TEXT).stdout == expected


def test_the_first_pronoun_of_each_entity(fake_cli):
    result = fake_cli(
        "resolve --first-per-entity", stdin="Ines met Omar. She and her dog like his."
    )
    assert result.stdout == "Ines met Omar. Ines and her dog like Omar's."


def test_a_record_keeps_its_text_and_gains_the_new_one_with_its_edits(fake_cli):
    [record] = fake_cli("resolve a.jsonl", {"a.jsonl": [{"id": 7, "text": TEXT}]}).records()
    assert (record["id"], record["text"], record["resolved_text"]) == (7, TEXT, RESOLVED)
    assert [TEXT[edit["start"] : edit["end"]] for edit in record["coref_edits"]] == ["She", "her"]


def test_several_texts_get_headings(fake_cli):
    result = fake_cli("resolve a.txt b.txt", {"a.txt": TEXT, "b.txt": "Rain\n"})
    assert result.stdout == f"==> a.txt <==\n{RESOLVED}\n==> b.txt <==\nRain\n"


def test_an_output_folder_mirrors_the_input_folder(fake_cli):
    files = {"in/a.md": TEXT, "in/deep/b.txt": "", "in/c.jsonl": []}
    fake_cli("resolve in --output-dir out", files)
    written = {path.as_posix(): path.read_text() for path in Path("out").rglob("*.*")}
    assert written == {"out/a.md": RESOLVED, "out/deep/b.txt": "", "out/c.jsonl": ""}


def test_the_flags_are_the_rewriting_options_with_their_defaults():
    assert _rewriting() == asdict(Options())
