"""`evaluate`, with a component that links the strings that it is told to."""

import re

import pytest
import spacy
from pytest import approx
from spacy.language import Language

from spacy_coref import evaluation
from spacy_coref.annotations.clusters import StoredCluster, set_clusters
from spacy_coref.document import CorefError
from spacy_coref.formats.gap import COLUMNS
from spacy_coref.pipeline import loader

FACTORY = "coref_by_pattern"
SEEN = []


@Language.factory(FACTORY, default_config={"patterns": [], "scheme": "own"}, assigns=["doc.spans"])
def make_component(nlp, name, patterns, scheme):
    def link(doc):
        SEEN.append((doc.copy(), scheme))
        spans = ([doc.char_span(*m.span()) for m in re.finditer(p, doc.text)] for p in patterns)
        offsets = ([(span.start, span.end) for span in group if span] for group in spans)
        set_clusters(doc, [StoredCluster(group) for group in offsets if group])
        return doc

    return link


@pytest.fixture
def model(tmp_path, monkeypatch):
    """Saves a pipeline that makes a cluster of the matches of each pattern."""
    monkeypatch.setattr(loader, "FACTORY", FACTORY)
    SEEN.clear()

    def save(*patterns):
        nlp = spacy.blank("xx")  # English takes several times as long to save and load
        nlp.add_pipe(FACTORY, config={"patterns": list(patterns)})
        nlp.to_disk(tmp_path / "model")
        return tmp_path / "model"

    return save


def gap_file(path, *rows):
    lines = ["\t".join(COLUMNS)]
    for number, (text, pronoun, *names) in enumerate(rows):
        cells = [number, text, pronoun, text.rindex(pronoun)]
        cells += [cell for name, label in names for cell in (name, text.index(name), label)]
        lines.append("\t".join(map(str, cells)))
    path.write_text("\r\n".join(lines), encoding="utf-8-sig", newline="")
    return path


def test_raw_text_is_compared_by_characters(model, conll, run_json):
    key = conll("key.conll", d="The/(1 Lyon-based firm/1) did n't grow , but it/(1) hired .")
    report = run_json("evaluate", model("The.*firm|it"), key)
    ((doc, _),) = SEEN
    assert doc.text == "The Lyon-based firm didn't grow, but it hired."
    assert doc[1].text == "Lyon" and not doc.spans and not doc.has_annotation("SENT_START")
    assert (report["conll"], report["schemes"]) == (1, ["own"])


def test_gold_tokens_come_without_gold_clusters(model, conll, run_json):
    key = conll("key.conll", d="Lyon-based/(1) , it/(1) hired")
    assert run_json("evaluate", model("Lyon-based|it"), key, "--gold-tokens")["conll"] == 1
    ((doc, _),) = SEEN
    assert doc[0].text == "Lyon-based" and "coref_clusters_1" not in doc.spans


def test_part_of_a_gold_token_is_wrong(model, conll, run, run_json, tmp_path):
    command = ("evaluate", model("Lyon|based|it"), conll("k.conll", d="Lyon-based/(1) , it/(1)"))
    assert run_json(*command)["mentions"] == approx({"p": 1 / 3, "r": 1 / 2, "f": 0.4})
    result = run(*command, "--output", tmp_path / "response.conll")
    assert result.exit_code == 0 and "2 predicted mention(s) start or end inside" in result.stderr


def test_the_saved_response_scores_the_same(model, conll, run_json, tmp_path):
    key = conll("k.conll", **{"nw/a": "Ines/(1) sat . She/(1) left", "bc/b": "Omar/(1) ran He/(1)"})
    saved = tmp_path / "response.conll"
    report = run_json("evaluate", model("Ines|She|ran"), key, "-o", saved, "--errors")
    assert report.pop("schemes") and 0 < report["conll"] < 1
    assert report == run_json("score", key, saved, "--intervals", "--by-genre", "--errors")


def test_each_document_gets_its_scheme_unless_one_is_given(model, run_json, tmp_path):
    record = '{"doc_key": "%s", "tokens": ["it"], "clusters": [[[0, 0]]], "scheme": "%s"}\n'
    (key := tmp_path / "key.jsonl").write_text(record % ("a", "gum") + record % ("b", "litbank"))
    run_json("evaluate", model("it"), key, "--samples", 5)
    run_json("evaluate", model("it"), key, "--samples", 5, "--scheme", "mine")
    assert [scheme for _, scheme in SEEN] == ["gum", "litbank", "mine", "mine"]


def test_gap(model, run, run_json, tmp_path):
    key = gap_file(
        tmp_path / "gap.tsv",
        ('"Ines Lind told Ada that she won.', "she", ("Ines Lind", True), ("Ada", False)),
        ("Dr Osei told Omar that he won.", "he", ("Osei", True), ("Omar", False)),
        ("Kai told Tom that he won.", "he", ("Kai", False), ("Tom", True)),
    )
    command = ("evaluate", model(r"Lind|she", r"Dr Osei|Kai|\bhe"), key, "--errors")
    report = run_json(*command)
    assert [report[g]["f"] for g in ("overall", "masculine", "feminine")] == approx([2 / 3, 0.5, 1])
    assert report["ratio"] == 2 and report["intervals"]["overall"] == [0, 1]
    assert [case["clusters"] for case in report["wrong"]] == [[["Kai", "he"]]]
    assert "over masculine: 2.000" in run(*command).stdout


def test_winobias(model, run, run_json, tmp_path):
    lines = "1 [The cook] left as [{0}] lost [{1}] hat.\n2 We met [the old cook] and [{0}] sat.\n"
    (folder := tmp_path / "wino").mkdir()
    (folder / "pro_stereotyped_type2.txt.dev").write_text(lines.format("he", "his"))
    (folder / "anti_stereotyped_type2.txt.dev").write_text(lines.format("she", "her"))
    command = ("evaluate", model(r"The cook|old cook|\bhe\b"), folder)
    report = run_json(*command)["type2"]
    assert (report["examples"], report["pro"], report["anti"], report["gap"]) == (4, 0.5, 0, 0.5)
    assert report["intervals"] == {"pro": [0, 1], "anti": [0, 0], "gap": [0, 1]}
    assert "50.00" in run(*command).stdout
    (folder / "pro_stereotyped_type2.txt.test").touch()
    assert "more than one split" in run(*command).stderr


def test_bracketed_cases(model, run, run_json, tmp_path):
    right = ["[Ines|1] said [she|1] knew her", "[Ines|1] saw [Omar|2] as [she|1] sat"]
    wrong = ["[Dr Ines|1] said [she|1] sat", "[Ines|1] saw [her|2]", "[Ines|1] lost her hat"]
    lines = ["# kind: right scheme: gum", *right, "# kind: wrong scheme: ontonotes", *wrong]
    (key := tmp_path / "cases.txt").write_text("\n".join(lines))
    command = ("evaluate", model("Ines|she|her", "Omar"), key, "--errors")
    report = run_json(*command)
    assert {kind: row["accuracy"] for kind, row in report["kinds"].items()} == {
        "right": 1,
        "wrong": 0,
    }
    assert report["overall"]["interval"] == approx([0.1176, 0.7693], abs=1e-4)
    assert "found: (Ines | her)" in run(*command).stdout


def test_bad_requests_are_refused_before_the_model_runs(model, conll, run, tmp_path):
    key, gap = conll("key.conll", d="it/(1)"), gap_file(tmp_path / "empty.tsv")
    one = gap_file(tmp_path / "one.tsv", ("A B he", "he", ("A", True), ("B", False)))
    folder = model("it")
    for arguments, message in [
        ((key, "-o", key), "is the input too"),
        ((key, gap), "one at a time"),
        ((gap,), "nothing to evaluate"),
        ((conll("bare.conll", d="it"),), "no coreference annotation in"),
        ((one, "--gold-tokens"), "--gold-tokens means nothing for GAP"),
        ((tmp_path / "absent.tsv",), "does not exist"),
    ]:
        result = run("evaluate", folder, *arguments)
        assert result.exit_code == 1 and message in result.stderr
    assert not SEEN


def test_a_pipeline_without_coreference_is_refused(conll, run, tmp_path):
    spacy.blank("xx").to_disk(tmp_path / "blank")
    result = run("evaluate", tmp_path / "blank", conll("key.conll", d="it/(1)"))
    assert "finds no clusters" in result.stderr


def test_the_output_is_no_part_of_the_key_under_any_name(model, conll, run, tmp_path):
    (corpus := tmp_path / "corpus").mkdir()
    key = conll("corpus/key.conll", d="it/(1)")
    before = key.read_bytes()
    (tmp_path / "hard.conll").hardlink_to(key)
    (tmp_path / "soft").symlink_to(corpus)
    folder = model("it")
    for given, output, message in [
        (key, "hard.conll", "is the input too"),
        (corpus, "hard.conll", "is the input too"),
        (key, "soft/key.conll", "is the input too"),
        (corpus, "soft/new/response.conll", "would change the key"),
    ]:
        result = run("evaluate", folder, given, "-o", tmp_path / output)
        assert result.exit_code == 1 and message in result.stderr
    assert not SEEN and key.read_bytes() == before


@pytest.mark.parametrize("name", ["key.conll", "cases.txt"])
def test_a_named_encoding(model, run, run_json, tmp_path, name):
    text = "Inés\t(1)\nshe\t(1)\n" if name == "key.conll" else "[Inés|1] [she|1]"
    (key := tmp_path / name).write_text(text, "cp1252")
    folder = model("Inés|she")
    assert "--encoding" in run("evaluate", folder, key).stderr
    run_json("evaluate", folder, key, "--encoding", "cp1252")
    assert [doc.text for doc, _ in SEEN] == ["Inés she"]


def test_from_python(model, conll, run_json, tmp_path):
    folder, key = model("Ines|She|left"), conll("key.conll", d="Ines/(1) sat . She/(1) left")
    result = evaluation.evaluate(folder, str(key), settings={"scheme": "mine"})
    assert result.report == run_json("evaluate", folder, key, "--scheme", "mine")
    assert result.report["muc"] == approx({"p": 0.5, "r": 1, "f": 2 / 3})
    result.save(saved := str(tmp_path / "response.conll"))
    assert evaluation.score(key, saved)["muc"] == result.report["muc"]
    with pytest.raises(CorefError, match="is the input too"):
        result.save(key)
    with pytest.raises(CorefError, match="no heads to match by"):
        evaluation.evaluate(folder, key, rules=evaluation.Rules(match="head"))
