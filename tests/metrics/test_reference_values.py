import json
import tomllib
from pathlib import Path

import pytest
from pytest import approx

from spacy_coref.evaluation import Rules, score
from spacy_coref.metrics import score_clusters

KEY = ["12345", "67", "89ABC"]
OWN_CASES = tomllib.loads(Path(__file__).with_name("reference_values.toml").read_text("utf-8"))
PUBLISHED_CASES = Path(__file__).resolve().parents[3] / "shared" / "scorer"


def as_conll(documents):
    rows = ("".join(f"w\t{tag}\n" for tag in tags.split()) for tags in documents)
    return "".join(f"#begin document (d{n})\n{own}\n#end document\n" for n, own in enumerate(rows))


def quotient(fraction):
    part, whole = map(float, fraction.split("/"))
    return part / whole if whole else 0


@pytest.mark.filterwarnings("ignore:.*marked more than once")
@pytest.mark.parametrize("name", OWN_CASES)
def test_values_that_the_conll_scorer_printed(tmp_path, name):
    printed = dict(OWN_CASES[name])
    for side in ("key", "response"):
        (tmp_path / side).write_text(as_conll(printed.pop(side)))
    scores = score(tmp_path / "key", tmp_path / "response")
    assert printed.keys() >= {"mentions", "muc", "b_cubed", "ceaf_m", "ceaf_e", "blanc"}
    for metric, values in printed.items():
        ours, (recall, precision, *f1) = scores[metric], values.split()
        assert (ours["r"], ours["p"]) == approx((quotient(recall), quotient(precision))), metric
        if metric != "lea":
            assert 100 * ours["f"] == approx(float(f1[0]), abs=0.0101), metric


@pytest.mark.skipif(not PUBLISHED_CASES.is_dir(), reason="no cases in ../shared/scorer")
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("folder", "match"), [("conll", "exact"), ("corpus-size", "exact"), ("corefud", "head")]
)
def test_the_reference_scorers_own_cases(folder, match):
    cases = PUBLISHED_CASES / folder
    expected = json.loads((cases / "expected.json").read_text())
    assert expected
    for response, metrics in expected.items():
        key = "key.conll" if folder == "corpus-size" else f"{response.rpartition('-')[0]}.key"
        scores = score(cases / key, cases / response, rules=Rules(match=match))
        for metric, values in metrics.items():
            ours = {side: scores[metric][side] for side in values}
            assert ours == approx(values, abs=1e-5), (response, metric)


@pytest.mark.parametrize(
    ("key", "response", "expected"),
    [
        (KEY, ["12345", "6789ABC"], {"muc r": 1, "muc p": 0.9, "b_cubed r": 1, "b_cubed p": 0.76}),
        (KEY, ["1234589ABC", "67"], {"muc r": 1, "muc p": 0.9, "b_cubed r": 1, "b_cubed p": 0.58}),
        (KEY, ["123456789ABC"], {"muc r": 1, "b_cubed r": 1, "ceaf_e r": 0.2}),
        (KEY, list("123456789ABC"), {"b_cubed p": 1, "ceaf_e p": 0.11}),
        (["13"], ["123"], {"muc r": 1, "muc p": 0.5}),
    ],
)
def test_worked_examples(key, response, expected):
    scores = score_clusters([(key, response)]).to_dict()
    for name, value in expected.items():
        metric, side = name.split()
        assert round(scores[metric][side], 2) == value, name


def test_every_figure_of_one_example():
    scores = score_clusters([(["a", "bc", "def"], ["a", "bcx", "dy", "z"])])
    assert (scores.muc.r, scores.muc.p) == approx((1 / 3, 1 / 3))
    assert (scores.b_cubed.r, scores.b_cubed.p) == approx((5 / 9, 17 / 42))
    assert (scores.ceaf_m.r, scores.ceaf_m.p) == approx((4 / 6, 4 / 7))
    assert (scores.ceaf_e.r, scores.ceaf_e.p) == approx((2.2 / 3, 2.2 / 4))
    assert (scores.lea.r, scores.lea.p) == approx((3 / 6, 2 / 7))
    assert (scores.mentions.r, scores.mentions.p) == approx((4 / 6, 4 / 7))
    # The mean of two F1 scores, and not the harmonic mean of BLANC's precision and recall.
    assert scores.blanc.f == approx((1 / 4 + 10 / 28) / 2)
    assert scores.conll == approx((scores.muc.f + scores.b_cubed.f + scores.ceaf_e.f) / 3)


def test_lea_with_self_links():
    pairs = [(["abc"], ["ab", "c"])]
    published, other = score_clusters(pairs).lea, score_clusters(pairs, lea_self_links=True).lea
    assert (published.r, published.p) == approx((1 / 3, 2 / 3))
    assert (other.r, other.p) == approx(((3 + 1) / 6, 1))


def test_totals_add_up_counts():
    assert score_clusters([(["abcd"], ["abcd"]), (["ab"], [])]).muc.r == 3 / 4


def test_nothing_scores_zero():
    assert score_clusters([]) == score_clusters([([], [[]])])
    assert score_clusters([]).conll == 0
