import csv
import io
from pathlib import Path

STORY = {"story.txt": "Rain fell.\r\n\r\nThen Omar saw Ines.\nShe waved her hat at INES. They sat."}


def test_the_table_has_the_named_entities(fake_cli):
    result = fake_cli("cast story.txt", STORY)
    assert [line.split() for line in result.stdout.splitlines()[1:]] == [["Ines", "4", "3"]]
    assert "listed 1 of 3" in result.stderr


def test_options_bring_back_the_rest(fake_cli):
    result = fake_cli("cast story.txt --min-mentions 1 --unnamed", STORY)
    assert [line.split()[0] for line in result.stdout.splitlines()[1:]] == ["Ines", "Omar", "They"]
    assert not result.stderr


def test_csv_has_one_header_and_no_formula(fake_cli):
    fake_cli("cast story.txt =1+1.txt -o cast.csv", STORY | {"=1+1.txt": "I met Omar. He sat."})
    assert list(csv.reader(io.StringIO(Path("cast.csv").read_text()))) == [
        ["source", "name", "other_names", "mentions", "first_line", "first_character"],
        ["story.txt", "Ines", "", "4", "3", "28"],
        ["'=1+1.txt", "Omar", "", "2", "1", "6"],
    ]


def test_a_text_without_entities(fake_cli):
    assert fake_cli("cast", stdin="Rain fell.").stdout == "No entities to list.\n"


def test_a_name_that_only_starts_a_sentence_and_old_line_endings(fake_cli):
    result = fake_cli("cast story.txt", {"story.txt": "Rain fell.\r\rInes came. She sat."})
    assert result.stdout.splitlines()[1].split() == ["Ines", "2", "3"]


def test_an_input_without_texts_gives_a_header(fake_cli):
    fake_cli("cast empty.jsonl -o cast.csv", {"empty.jsonl": ""})
    assert Path("cast.csv").read_text().startswith("source,name,")
