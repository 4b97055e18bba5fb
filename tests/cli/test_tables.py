import csv
from pathlib import Path

import networkx
import pytest
import spacy
from typer.testing import CliRunner

from spacy_coref.annotations.clusters import StoredCluster
from spacy_coref.annotations.quotations import Prediction, StoredQuotation, set_prediction
from spacy_coref.batch import Model
from spacy_coref.cli import app
from spacy_coref.display.cast_rows import cast_rows
from spacy_coref.formats.spreadsheets import unguarded

BOOK = """Clara met Omar in Lisbon. Omar had always loved Lisbon.

—Have you seen my boat? asked Clara.

—I sold it, said Omar.

—You had no right!
"""


def read(path):
    with Path(path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_from_a_book_to_its_cast_and_its_tables(tmp_path, monkeypatch):
    def run(command):
        result = CliRunner().invoke(app, f"{command} --precision fp32", catch_exceptions=False)
        assert result.exit_code == 0, result.output

    monkeypatch.chdir(tmp_path)
    Path("book.txt").write_text(text := BOOK.replace("—", "--"), encoding="utf-8")
    run("cast book.txt --people -o cast.csv")
    assert sorted(row["name"] for row in read("cast.csv")) == ["Clara", "Omar"]
    Path("cast.csv").write_text(Path("cast.csv").read_text().replace("Omar,", "=Heron,Omar"))
    run("tables book.txt --cast-file cast.csv -o out")

    characters = {row["entity_id"]: row for row in read("out/characters.csv")}
    mentions, quotations = read("out/mentions.csv"), read("out/quotations.csv")
    assert all(
        text[int(row["start"]) : int(row["end"])] == unguarded(row["text"]) for row in mentions
    )
    assert {(row["text"], row["kind"]) for row in mentions} >= {
        ("Lisbon", "name"),
        ("my", "pronoun"),
    }
    assert sum(int(row["mentions"]) for row in characters.values()) == len(mentions)
    assert [characters[row["entity_id"]]["name"] for row in quotations] == [
        "Clara",
        "'=Heron",
        "Clara",
    ]
    assert quotations[1]["text"] == "'--I sold it,"
    clara = characters[quotations[0]["entity_id"]]
    assert (clara["names"], clara["quotations"], clara["words_spoken"]) == ("Clara (2)", "2", "9")
    graph = networkx.read_graphml("out/conversations.graphml")
    [(*pair, weight)] = graph.edges.data("weight")
    assert ({graph.nodes[node]["label"] for node in pair}, weight) == ({"Clara", "=Heron"}, 2)
    assert set(pair) == {row["entity_id"] for row in quotations}


def test_each_of_several_books_gets_a_folder(fake_cli):
    files = {"a.txt": "Ines sat. She ate.", "b.txt": "", "c.jsonl": [{"text": "Omar."}] * 2}
    result = fake_cli("tables a.txt b.txt c.jsonl -o out", files, status=1)
    assert "c.jsonl has several texts" in result.stderr
    assert sorted(path.name for path in Path("out").iterdir()) == ["a", "b"]
    assert read("out/a/characters.csv")[0]["pronouns"] == "she (1)"
    assert read("out/b/mentions.csv") == []
    fake_cli("tables a.txt b.txt -o out", {"b.txt": "Omar ate."})
    assert len(read("out/b/mentions.csv")) == 1


def test_tables_do_not_go_to_standard_output(fake_cli):
    assert "several files" in fake_cli("tables a.txt -o -", {"a.txt": "Ines sat."}, status=1).stderr
    assert not Path("-").exists()


@pytest.mark.parametrize(
    "command",
    [
        "tables a.txt -o .",
        *(f"{name} a.txt -o characters.csv" for name in ("cast", "render", "predict", "resolve")),
    ],
)
def test_a_cast_file_is_never_overwritten(fake_cli, command):
    files = {"a.txt": "Ines sat.", "characters.csv": "name,other_names\n"}
    assert (
        "overwritten" in fake_cli(f"{command} --cast-file characters.csv", files, status=1).stderr
    )


def test_without_types_people_are_told_by_their_pronouns(fake_cli):
    result = fake_cli("cast --people --unnamed", stdin="Ines sat. She ate. They ran, and they hid.")
    assert [line.split()[0] for line in result.stdout.splitlines()[1:]] == ["Ines"]


def test_without_types_a_speaker_is_a_person():
    doc = spacy.blank("en")('"Go," said Ines in Lisbon.')
    clusters = [StoredCluster([(5, 6)]), StoredCluster([(7, 8)])]
    set_prediction(doc, Prediction(clusters, [StoredQuotation((0, 4), 0, 1.0)]))
    assert {row.name: row.is_person for row in cast_rows(doc)} == {"Ines": True, "Lisbon": False}


def test_every_bundled_model_reads_books_as_litbank_does():
    models = Model(), Model("en_coref_fast"), Model("en_coref_fast", "gum"), Model("mine/")
    assert [model.for_fiction().scheme for model in models] == ["litbank", "litbank", "gum", None]
