from pathlib import Path

import pytest

TEXT = "Ines came. She sat."
# Not what the fake model finds: here "She" goes with "came".
GOLD = [
    {"doc_key": "first", "text": "Omar left.", "clusters": []},
    {"doc_key": "second", "text": TEXT, "clusters": [[[0, 4]], [[5, 9], [11, 14]]]},
]


def test_a_text_is_predicted_and_drawn(fake_cli):
    fake_cli("render a.txt -o page.html", {"a.txt": TEXT + " <script>é"})
    page = Path("page.html").read_text(encoding="utf-8")
    assert page.startswith("<!DOCTYPE html>")
    assert "1 entity, 2 mentions" in page
    assert "&lt;script&gt;é" in page


def test_a_corpus_is_drawn_whole_with_its_own_clusters(fake_cli):
    page = fake_cli("render gold.jsonl", {"gold.jsonl": GOLD}).stdout
    assert page.index("0 entities, 0 mentions") < page.index("2 entities, 3 mentions")


@pytest.mark.parametrize("option", ["--predict", "--scheme gum"])
def test_asking_for_a_model_replaces_the_stored_clusters(fake_cli, option):
    page = fake_cli(f"render gold.jsonl --document second {option}", {"gold.jsonl": GOLD}).stdout
    assert "1 entity, 2 mentions" in page
    assert "Omar" not in page


def test_gold_data_is_found_by_its_text(fake_cli):
    page = fake_cli("render - --gold gold.jsonl", {"gold.jsonl": GOLD}, stdin=TEXT + "\n").stdout
    assert all(count in page for count in ("1 correct", "1 in the wrong entity", "1 missed"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("other.txt --gold gold.jsonl", "no document with the text of other.txt"),
        ("gold.jsonl --document third", "no document named 'third'"),
        (".", "is a folder"),
    ],
)
def test_what_cannot_be_drawn_is_an_error_and_no_page(fake_cli, arguments, message):
    files = {"other.txt": "Rain", "gold.jsonl": GOLD}
    assert message in fake_cli(f"render {arguments} -o page.html", files, status=1).stderr
    assert not Path("page.html").exists()
