import json
from pathlib import Path

import pytest

from spacy_coref.display import page

TEXT = "Ines came. She sat."
# Not what the fake model finds: here "She" goes with "came".
GOLD = [
    {"doc_key": "first", "text": "Omar left.", "clusters": []},
    {"doc_key": "second", "text": TEXT, "clusters": [[[0, 4]], [[5, 9], [11, 14]]]},
]


def test_a_text_is_predicted_and_drawn(fake_cli):
    fake_cli("render a.txt -o page.html", {"a.txt": TEXT + " <script>é"})
    html = Path("page.html").read_text(encoding="utf-8")
    assert html.startswith("<!DOCTYPE html>")
    assert "1 entity, 2 mentions" in html
    assert "&lt;script&gt;é" in html


def test_a_corpus_is_drawn_whole_with_its_own_clusters(fake_cli):
    html = fake_cli("render gold.jsonl", {"gold.jsonl": GOLD}).stdout
    assert html.index("0 entities, 0 mentions") < html.index("2 entities, 3 mentions")


@pytest.mark.parametrize("option", ["--predict", "--scheme gum"])
def test_asking_for_a_model_replaces_the_stored_clusters(fake_cli, option):
    html = fake_cli(f"render gold.jsonl --document second {option}", {"gold.jsonl": GOLD}).stdout
    assert "1 entity, 2 mentions" in html
    assert "0 entities" not in html


def test_gold_data_is_found_by_its_text(fake_cli):
    html = fake_cli("render - --gold gold.jsonl", {"gold.jsonl": GOLD}, stdin=TEXT + "\n").stdout
    assert all(count in html for count in ("1 correct", "1 in the wrong entity", "1 missed"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("other.txt --gold gold.jsonl", "no document with the text of other.txt"),
        ("gold.jsonl --document third", "no document named 'third'"),
        ("gold.jsonl --lang qq", "spaCy has no language 'qq'"),
    ],
)
def test_what_cannot_be_drawn_is_an_error_and_no_page(fake_cli, arguments, message):
    files = {"other.txt": "Rain", "gold.jsonl": GOLD}
    assert message in fake_cli(f"render {arguments} -o page.html", files, status=1).stderr
    assert not Path("page.html").exists()


@pytest.mark.parametrize("arguments", ["in/a.txt in/b.jsonl", "in"])
def test_several_files_share_a_page(fake_cli, arguments):
    html = fake_cli(f"render {arguments}", {"in/a.txt": TEXT, "in/b.jsonl": GOLD}).stdout
    assert html.count("<!DOCTYPE html>") == 1
    assert html.index("in/a.txt") < html.index("b.jsonl, first") < html.index("b.jsonl, second")


@pytest.mark.parametrize("option", ["", "--predict"])
@pytest.mark.parametrize("place", [0, 1])
def test_a_bad_line_costs_only_itself(fake_cli, option, place):
    lines = [json.dumps(record) for record in GOLD]
    lines.insert(place, '{"text": "cut')
    files = {"a.jsonl": "\n".join(lines)}
    result = fake_cli(f"render a.jsonl -o page.html {option}", files, status=1)
    assert f"a.jsonl, line {place + 1}" in result.stderr
    html = Path("page.html").read_text(encoding="utf-8")
    assert ("1 entity, 1 mention" if option else "0 entities") in html
    assert ("1 entity, 2 mentions" if option else "2 entities, 3 mentions") in html


def test_a_stored_corpus_is_drawn_in_the_given_language(fake_cli, monkeypatch):
    languages, render_figure = [], page.render_figure

    def spy(doc, **options):
        languages.append(doc.lang_)
        return render_figure(doc, **options)

    monkeypatch.setattr(page, "render_figure", spy)
    html = fake_cli("render gold.jsonl --lang ja", {"gold.jsonl": GOLD}).stdout
    assert "2 entities, 3 mentions" in html
    assert languages == ["ja", "ja"]
