import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from spacy_coref.annotations.docbin import read_corpus
from spacy_coref.cli import app

GOOD = "#begin document (a)\nInes (1)\nsang -\n\nShe (1)\n#end document\n"
BROKEN = GOOD + "#begin document (b)\nOmar (4\n"


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_a_chain_through_every_format_keeps_the_clusters(save, tmp_path, quoted):
    path = save("a.conll", GOOD)
    for name in ("b.conllu", "c.jsonl", "d.spacy", "new/e.ann", "f.conll"):
        result = run("convert", path, path := tmp_path / name)
        assert (result.exit_code, result.stdout) == (0, "")
    assert [quoted(document) for document in read_corpus(path)] == [[["Ines", "She"]]]


def test_the_scheme_is_set_and_then_kept(save, tmp_path):
    run("convert", save("a.conll", GOOD), tmp_path / "b.jsonl", "--scheme", "mine")
    run("convert", tmp_path / "b.jsonl", tmp_path / "c.spacy")
    assert [document.scheme for document in read_corpus(tmp_path / "c.spacy")] == ["mine"]


def test_losses_and_slips_are_reported(save, spanish, tmp_path):
    path = save("a.conllu", spanish.replace("(e6-person-1)", "(e6-person-1)(e2-object-1)"))
    report = run("convert", path, tmp_path / "b.conll").stderr
    assert "Not kept: 1 discontinuous mentions" in report
    assert "Not kept: 12 rows with other columns" in report
    assert "1 spans in two clusters, such as 'Todos' at word 12 of barca, in e2 and e6" in report


@pytest.mark.parametrize(
    "output", ["old.jsonl", "b.conll", "b.conllu", "b.spacy", "b.ann", "x/y/b.jsonl", "b --to brat"]
)
def test_a_failed_conversion_keeps_the_old_file_and_the_good_documents(save, tmp_path, output):
    files = [save("a.conll", BROKEN), save("old.jsonl", "old")]
    name, *options = output.split()
    result = run("convert", files[0], tmp_path / name, *options)
    assert result.exit_code == 1
    assert "a.conll, line 8" in result.stderr
    assert name == "old.jsonl" or not (tmp_path / name).exists()
    assert files[1].read_text() == "old"
    if name == "b.ann":  # it could not have held both documents
        assert sorted(tmp_path.iterdir()) == files
        return
    assert f"{name}.partial" in result.stderr
    format = "brat" if options else name.split(".")[-1]
    kept = read_corpus(tmp_path / f"{name}.partial", format=format)
    assert [document.words for document in kept] == [("Ines", "sang", "She")]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("a.conll a.conll", "is the input too"),
        ("a.conll b.xml", "does not follow from its name"),
        ("a.conll b --to xml", "There is no format 'xml'"),
        ("a.conll notes.ann", "notes.txt would be replaced"),
        ("a.conll . --to brat", "exists already"),
        ("two.conll b.ann", "exactly one document"),
        ("missing.conll b.jsonl", "does not exist"),
        ("bare.conll b.jsonl", "has no coreference"),
        ("empty.jsonl b.conll", "has no coreference"),
        (". b.jsonl", "several formats: conll, jsonl"),
    ],
)
def test_refusals(save, tmp_path, monkeypatch, arguments, message):
    texts = {"a.conll": GOOD, "two.conll": GOOD * 2, "bare.conll": "Rain -\n"}
    for name, text in (texts | {"notes.txt": "mine", "empty.jsonl": ""}).items():
        save(name, text)
    monkeypatch.chdir(tmp_path)
    result = run("convert", *arguments.split())
    assert result.exit_code == 1
    assert message in result.stderr


def test_text_formats_need_neither_spacy_nor_torch(save, tmp_path):
    code = (
        "import sys; from spacy_coref.cli import app; app(standalone_mode=False);"
        "assert not {'spacy', 'torch'} & sys.modules.keys()"
    )
    paths = [save("a.conll", GOOD), tmp_path / "b.ann"]
    subprocess.run([sys.executable, "-c", code, "convert", *paths], check=True)
    assert paths[1].exists()


def test_inspect_counts_what_training_would_lose(save):
    text = "Unlike the old red van, it ran.\n\nOmar won."
    clusters = [[[7, 22], [24, 26]], [[2, 6]], [[27, 37]], [[24, 26]]]
    path = save("a.jsonl", json.dumps({"id": "d", "text": text, "clusters": clusters}))
    report = json.loads(
        run("inspect", path, "--json", "--max-span-width", 3, "--lang", "xx").stdout
    )
    assert [report["sizes"][key] for key in ("mentions", "clusters", "singletons")] == [5, 4, 3]
    assert report["mention_widths"]["3-5"] == 2
    assert {reason: row["examples"] for reason, row in report["mentions_out_of_reach"].items()} == {
        "not_a_span": [],
        "not_on_token_boundaries": ["'like' at word 2 of d"],
        "over_the_span_limit": ["'the old red van' at word 3 of d"],
        "across_a_break": ["'ran . Omar' at word 9 of d"],
    }
    assert report["slips"]["spans in two clusters"]["count"] == 1
    assert "not on token boundaries 1 20.0%" in " ".join(run("inspect", path).stdout.split())


def test_inspect_names_an_unknown_language(save):
    assert "no tokenizer for 'qq'" in run("inspect", save("a.conll", GOOD), "--lang", "qq").stderr


def test_character_offsets_that_cut_through_a_word_are_reported(save, tmp_path):
    path = save("a.jsonl", '{"text": "Ines sang. She left.", "clusters": [[[0, 3], [11, 13]]]}')
    report = run("convert", path, tmp_path / "b.conll").stderr
    assert "Warning: 2 mentions that cut through a word, such as 'Ine' at word 1" in report
