import json
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from spacy_coref import evaluation, formats
from spacy_coref.document import CorefError
from spacy_coref.models.schemes import Scheme, Schemes
from spacy_coref.training.finetuning import finetune
from spacy_coref.training.split import hold_out

ROOT = Path(__file__).parents[2]


def test_a_run_from_a_tools_files(saved_tiny, tiny_corpus, tmp_path):
    named = [replace(d, name=f"d{number}") for number, d in enumerate(tiny_corpus)]
    formats.write(named, corpus := tmp_path / "export", format="webanno")
    run, said = tmp_path / "run", []
    settings = {"model": str(saved_tiny), "steps": 2, "held_out": 0.5, "say": said.append}
    with pytest.warns(UserWarning, match="not learnt the scheme 'custom'"):
        first = finetune(corpus, run, **settings)
        assert finetune(corpus, run, **settings) == first
        before = evaluation.evaluate(saved_tiny, run / "documents/dev.spacy").report
    after = evaluation.evaluate(run / "model", run / "documents/dev.spacy").report
    assert (first["conll"]["a"], first["conll"]["b"]) == (before["conll"], after["conll"])
    assert after["schemes"] == ["custom"]
    assert said[0].startswith("Training on 3 documents") and "is finished" in said[-1]
    kept = (run / "documents/dev.spacy").read_bytes()
    with pytest.raises(CorefError, match="a run on other documents"):
        finetune(corpus, run, **settings | {"held_out": 0.2})
    assert (run / "documents/dev.spacy").read_bytes() == kept
    with pytest.raises(CorefError, match="leaves none to train on"):
        finetune(corpus, tmp_path / "other", dev=corpus, **settings)
    with pytest.raises(CorefError, match="holds other files"):
        finetune(corpus, corpus, **settings)
    with pytest.raises(CorefError, match="It takes two annotated texts"):
        finetune(corpus / "d0.tsv", tmp_path / "other", **settings)
    assert not (tmp_path / "other").exists()
    assert json.loads((run / "model/meta.json").read_text())["lang"] == "en"

    said.clear()
    settings |= {"model": str(run / "model"), "dev": run / "documents/dev.spacy"}
    second = finetune(corpus, tmp_path / "second", format="webanno", **settings)
    assert second["conll"]["a"] == first["conll"]["b"]
    assert "as their texts are scored on" in said[0] and said[1].startswith("Training on 3 ")


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("share", [0.01, 0.5, 0.99])
def test_no_text_is_on_both_sides(tiny_corpus, share, seed):
    sides = hold_out(tiny_corpus * 2, share, seed)
    train, dev = ({document.words for document in side} for side in sides)
    assert sum(map(len, sides)) == 2 * len(tiny_corpus) and not train & dev
    assert all(any(document.clusters for document in side) for side in sides)


@pytest.mark.parametrize(("position", "nearest"), [(0, "ontonotes"), (-1, "things")])
def test_a_new_scheme_is_scored_under_the_nearest(
    saved_tiny, tiny_corpus, tmp_path, position, nearest
):
    formats.write([replace(tiny_corpus[position], scheme="new")], path := tmp_path / "a.jsonl")
    with pytest.warns(UserWarning, match=f"'new', so it is scored under '{nearest}'"):
        report = evaluation.evaluate(saved_tiny, path).report
    assert (report["schemes"], report["conll"]) == ([nearest], 1)
    with pytest.raises(CorefError, match="Unknown scheme 'new'"):
        evaluation.evaluate(saved_tiny, path, settings={"scheme": "new"})


def test_a_general_scheme_is_nearer_than_that_of_a_field():
    marks = {"craft": False, "drama": True, "ontonotes": False, "gum": True, "litbank": True}
    schemes = Schemes({name: Scheme(name, 0, singletons) for name, singletons in marks.items()})
    assert [schemes.nearest(singletons=s).name for s in (False, True)] == ["ontonotes", "gum"]
    schemes.default = "drama"  # as after a first round
    assert [schemes.nearest(singletons=s).name for s in (False, True)] == ["ontonotes", "drama"]


def test_the_wheel_has_what_fine_tuning_reads():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    patterns = ["*.py", *settings["tool"]["setuptools"]["package-data"]["*"]]
    for path in (ROOT / "spacy_coref/training").glob("[!_.]*.*"):
        assert any(map(path.match, patterns)), path
    # A clone's copy is for `train`.
    config = (ROOT / "spacy_coref/training/finetune.cfg").read_bytes()
    assert config == (ROOT / "configs/finetune.cfg").read_bytes()
