"""The shape of the behavioural suite, and its benchmark's verdicts. No model is run."""

import json
import runpy
from collections import Counter
from pathlib import Path

import pytest

from spacy_coref.document import CorefError
from spacy_coref.formats.brackets import read_brackets
from spacy_coref.formats.spacing import text_of

BENCHMARK = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/behaviour.py"))


@pytest.fixture(scope="module")
def cases():
    return list(read_brackets(BENCHMARK["SUITE"]))


def test_there_are_many_kinds_of_thirty_different_texts(cases):
    sizes = Counter(case.genre for case in cases)
    assert len(sizes) >= 25
    assert set(sizes.values()) == {30}
    assert len({text_of(case) for case in cases}) == len(cases)
    assert {case.scheme for case in cases} == {"ontonotes"}


def test_every_case_relates_two_mentions_or_more(cases):
    for case in cases:
        mentions = [mention for cluster in case.clusters for mention in cluster.mentions]
        assert len(set(mentions)) == len(mentions) >= 2, case.name
        assert not set("[|]") & set(text_of(case)), case.name


def test_no_kind_is_one_frame_with_slots(cases):
    """A frame is the first three words that are left when the mentions are taken out."""
    frames = set()
    for case in cases:
        marked = {i for cluster in case.clusters for m in cluster.mentions for i in m.nodes}
        rest = [word for i, word in enumerate(case.words) if i not in marked and word.isalpha()]
        frames.add((case.genre, *rest[:3]))
    assert min(Counter(kind for kind, *_ in frames).values()) >= 25


@pytest.fixture
def saved(cases, tmp_path, monkeypatch):
    """Save a report in which every case is right, but for the numbers that are given."""
    monkeypatch.chdir(tmp_path)

    def saved(name, **right):
        kinds = {case.genre: {"cases": 30, "right": right.get(case.genre, 30)} for case in cases}
        overall = {"cases": len(cases), "right": sum(kind["right"] for kind in kinds.values())}
        Path(name).write_text(json.dumps({"kinds": kinds, "overall": overall}))
        return name

    return saved


@pytest.mark.parametrize(
    ("name", "right", "status"),
    [("a", 27, 0), ("a", 26, 1), ("en_coref_fast", 24, 0), ("en_coref_fast", 23, 1)],
)
def test_the_bar(saved, name, right, status):
    assert BENCHMARK["main"]([saved(f"{name}.json", number=right)]) == status


def test_a_kind_is_lost_if_only_the_old_weights_met_the_bar(saved, capsys):
    old = saved("old.json", number=27, binding=20, animacy=30)
    new = saved("new.json", number=26, binding=10, animacy=27)
    BENCHMARK["main"]([new, "--against", old])
    output = capsys.readouterr().out
    assert "| number | 30 | 27 | 26* |" in " ".join(output.split())
    assert "Lost since old.json: number\n" in output


def test_a_report_on_other_cases_is_refused(tmp_path):
    (path := tmp_path / "old.json").write_text('{"kinds": {"verb": {}}}')
    with pytest.raises(CorefError, match="other kinds"):
        BENCHMARK["main"]([str(path)])
