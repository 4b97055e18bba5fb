import os
import subprocess
import sys

import pytest
from pytest import approx

from spacy_coref import evaluation

VAN = "Ines/(1) sold the/(2 van/2) . She/(1) missed it/(2) ."
RAIN = "Omar/(1) saw rain/(2) . He/(1) ran ."
VAN_MERGED = VAN.replace("2", "1")


def test_json_has_the_metrics_and_nothing_else(conll, run_json):
    key = conll("key.conll", van=VAN)
    perfect = {"p": 1, "r": 1, "f": 1}
    metrics = ("muc", "b_cubed", "ceaf_m", "ceaf_e", "blanc", "lea", "mentions")
    assert run_json("score", key, key) == {**dict.fromkeys(metrics, perfect), "conll": 1}


def test_documents_pair_by_name_and_ids_are_opaque(conll, run_json):
    key = conll("key.conll", van=VAN, rain=RAIN)
    response = conll("response.conll", rain=RAIN.replace("1", "7a"), van=VAN.replace("2", "e5"))
    assert run_json("score", key, response)["conll"] == 1


def test_singletons_are_kept_unless_dropped(conll, run_json):
    key, response = conll("k.conll", a=RAIN), conll("r.conll", a=RAIN.replace("/(2)", ""))
    assert run_json("score", key, response)["mentions"]["r"] == approx(2 / 3)
    assert run_json("score", key, response, "--no-singletons")["conll"] == 1


@pytest.mark.parametrize(
    ("documents", "message"),
    [
        ({"van": VAN}, "Document 'rain' is in"),
        ({"van": VAN, "rain": RAIN, "more": RAIN}, "Document 'more' is in"),
        ({"van": VAN, "rain": RAIN.replace("saw ", "")}, "token 2: 'saw' against 'rain'"),
        ({"van": VAN, "rain": RAIN + " Yes"}, "token 8: the end against 'Yes'"),
    ],
)
def test_the_first_difference_is_an_error(conll, run, documents, message):
    result = run("score", conll("key.conll", van=VAN, rain=RAIN), conll("r.conll", **documents))
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr and "r.conll" in result.stderr


def test_two_documents_of_one_name_are_an_error(conll, run):
    key = conll("key.conll", van=VAN)
    key.write_text(key.read_text() * 2)
    assert "are named 'van'" in run("score", key, key).stderr


@pytest.mark.parametrize(
    ("key", "message"),
    [
        (VAN.replace("sold", "lost"), "token 2: 'lost' against 'sold'"),
        (VAN.replace("it/(2)", "it/(2)|(3)"), "more than once, such as 'it' at token 8"),
    ],
)
def test_other_words_and_repeated_mentions_are_warnings(conll, run, key, message):
    result = run("score", conll("key.conll", van=key), conll("r.conll", van=VAN))
    assert result.exit_code == 0 and result.stdout.split()[-2:] == ["CoNLL", "100.00"]
    assert result.stderr.startswith("Warning: ") and message in result.stderr


def test_rows_by_document_and_by_genre(conll, run, run_json):
    key = conll("key.conll", **{"nw/van": VAN, "nw/[b]rain": RAIN, "bc/van": VAN})
    response = conll("r.conll", **{"nw/van": VAN, "nw/[b]rain": RAIN, "bc/van": VAN_MERGED})
    command = ("score", key, response, "--per-document", "--by-genre", "--intervals")
    report = run_json(*command)
    assert report["documents"]["nw/van"]["conll"] == 1
    assert report["documents"]["bc/van"]["muc"]["p"] == approx(2 / 3)
    assert report["genres"]["bc"] == {"documents": 1, **report["documents"]["bc/van"]}
    assert report["intervals"]["conll"][0] < report["conll"] < report["intervals"]["conll"][1]
    assert "nw/[b]rain" in run(*command).stdout


def test_error_report(conll, run, run_json):
    filler = " ".join(["so"] * 40)
    key = conll("k.conll", d=f"Ines/(1) sold the/(2 van/2) to Omar/(3) {filler} she/(1) it/(2) so")
    response = conll("r.conll", d=f"Ines/(1) sold the van/(2) to Omar/(1) {filler} she/(3) it so")
    errors = run_json("score", key, response, "--errors")["errors"]
    assert errors["key_mentions"] == {"pronoun": 2, "name": 2, "nominal": 1}
    assert errors["missed"]["by_kind"] == {"pronoun": 1, "name": 0, "nominal": 1}
    assert (errors["missed"]["near_misses"], errors["invented"]["count"]) == (1, 1)
    (split,), (merged,) = errors["split"]["examples"], errors["merged"]["examples"]
    assert (split["kind"], split["distance"], split["start"]) == ("pronoun", "31-100", 46)
    assert (merged["kind"], merged["distance"]) == ("name", "0-10")
    assert merged["antecedent"].startswith("[Ines] sold")
    assert "near miss: Ines sold the [van]" in run("score", key, response, "--errors").stdout


def test_control_characters_are_shown_and_not_obeyed(conll, run):
    key, response = conll("k.conll", d="\x1b[2J/(1) sat"), conll("r.conll", d="\x1b[2J sat")
    assert "\\x1b[2J" in run("score", key, response, "--errors").stdout


def test_compare(conll, run, run_json):
    names = "abcdef"
    key = conll("key.conll", **dict.fromkeys(names, VAN))
    worse = conll("worse.conll", **dict.fromkeys(names[::-1], VAN_MERGED))
    comparison = run_json("compare", key, worse, key, "--samples", 100)
    muc = comparison["muc"]
    assert (muc["a"], muc["b"], muc["difference"], muc["p_value"]) == approx((0.8, 1, 0.2, 2 / 64))
    assert muc["intervals"]["difference"] == approx([0.2, 0.2])
    assert comparison["mentions"]["p_value"] == 1
    assert "20.00 to 20.00" in run("compare", key, worse, key, "--samples", 100).stdout


def test_one_document_is_never_significant(conll, run_json):
    key = conll("key.conll", van=VAN)
    row = run_json("compare", key, conll("r.conll", van=VAN_MERGED), key)["conll"]
    assert (row["p_value"], row["intervals"]) == (1, {})


def test_scoring_imports_neither_spacy_nor_torch(conll):
    key = str(conll("key.conll", van=VAN))
    code = (
        "import sys; from spacy_coref.cli import app; "
        f"app(['score', {key!r}, {key!r}, '--errors'], standalone_mode=False); "
        "assert not {'spacy', 'torch'} & set(sys.modules)"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.returncode == 0 and "CoNLL" in result.stdout, result.stderr


def test_files_with_character_offsets_need_not_share_tokens(tmp_path, run_json):
    record = '{"text": "Ines sold Inescorp. She left.", "clusters": [[[0, 4], [20, 23]%s]]}'
    (key := tmp_path / "key.jsonl").write_text(record % "")
    (response := tmp_path / "response.jsonl").write_text(record % ", [10, 14]")
    assert run_json("score", key, response)["muc"] == approx({"p": 0.5, "r": 1, "f": 2 / 3})
    assert run_json("score", response, key)["muc"] == approx({"p": 1, "r": 0.5, "f": 2 / 3})


def test_tokens_pair_with_a_bare_text_however_it_is_spaced(conll, tmp_path, run_json):
    key = conll("key.conll", d="A/(1 Lyon-based firm/1) -- it/(1) grew")
    record = '{"id": "d", "text": "A Lyon-based firm--it grew", "clusters": [[[0, 17], [19, 21]]]}'
    (bare := tmp_path / "bare.jsonl").write_text(record)
    assert run_json("score", key, bare)["conll"] == run_json("score", bare, key)["conll"] == 1


def test_discontinuous_mentions_pair_across_different_words(tmp_path, run_json):
    spans = "T1\tMention 0 3;10 14\tmen tall\nT2\tMention 16 %d\t%s\n*\tCoreference T1 T2\n"
    for side, last in (("key", (22, "dámelo")), ("response", (20, "dáme"))):
        (tmp_path / side).mkdir()
        (tmp_path / side / "d.txt").write_text("men there tall, dámelo", encoding="utf-8")
        (tmp_path / side / "d.ann").write_text(spans % last, encoding="utf-8")
    key, response = tmp_path / "key", tmp_path / "response"
    assert run_json("score", key, response)["mentions"]["f"] == 0.5
    mentions = run_json("compare", key, response, key)["mentions"]
    assert (mentions["a"], mentions["b"]) == (0.5, 1)


def test_offsets_that_include_their_end_are_a_warning(tmp_path, run):
    record = '{"text": "Ines sang. She left.", "clusters": [[[0, %d], [11, %d]]]}'
    (key := tmp_path / "key.jsonl").write_text(record % (4, 14))
    (response := tmp_path / "response.jsonl").write_text(record % (3, 13))
    assert run("score", key, key).stderr == ""
    assert "response.jsonl cut through a word, such as 'Ine'" in run("score", key, response).stderr


def test_a_report_is_utf8_whatever_the_code_page(conll):
    files = conll("k.conll", d="他/(1) sat"), conll("r.conll", d="他 sat")
    command = [sys.executable, "-m", "spacy_coref", "score", *files, "--errors"]
    windows = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    assert "[他] sat" in subprocess.check_output(command, env=windows, encoding="utf-8")


def test_only_the_response_may_be_without_mentions(conll, run, run_json):
    marked, bare = conll("marked.conll", d="Ines/(1) she/(1)"), conll("bare.conll", d="Ines she")
    assert run_json("score", marked, bare)["conll"] == 0
    result = run("score", bare, marked)
    assert result.exit_code == 1
    assert f"no coreference annotation in {bare}" in result.stderr


def test_a_named_encoding_and_a_byte_order_mark(conll, run, run_json):
    key, response = (conll(name, d="Inés/(1) she/(1)") for name in ("key.conll", "r.conll"))
    text = key.read_text("utf-8")
    key.write_text(text, "cp1252")
    response.write_text(text, "utf-16")
    assert "--encoding" in run("score", key, response).stderr
    assert run("score", key, response, "--encoding", "cp1252").stderr == ""
    assert run_json("compare", key, response, key, "--encoding", "cp1252")["conll"]["a"] == 1


def test_python_gets_what_the_commands_print(conll, run_json):
    key, response = conll("key.conll", van=VAN), conll("r.conll", van=VAN_MERGED)
    details = evaluation.Details(per_document=True, errors=True, examples=1)
    options = ("--per-document", "--errors", "--examples", 1)
    report = evaluation.score(str(key), str(response), details=details)
    assert report == run_json("score", key, response, *options)
    assert evaluation.compare(key, response, key) == run_json("compare", key, response, key)
