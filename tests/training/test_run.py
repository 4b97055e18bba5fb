import json
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import spacy
import torch
from scipy.special import expit
from spacy.util import load_config, registry
from thinc.api import Adam
from typer.testing import CliRunner

from spacy_coref.annotations.docbin import write_docbin
from spacy_coref.cli import app
from spacy_coref.document import CorefError
from spacy_coref.models.span_ranker import get_head
from spacy_coref.training.calibration import fit_platt
from spacy_coref.training.checkpoints import RunState, load_checkpoint, save_checkpoint
from spacy_coref.training.run import Progress, train


@pytest.fixture
def config(configs, overrides, tiny_encoder):
    overrides["components.neural_coref.model.encoder.name"] = tiny_encoder
    for part in ("mention_scorer", "mention", "fine_scorer"):
        overrides[f"components.neural_coref.model.head.{part}_width"] = 16
    overrides["training.batcher.words"] = 20
    return load_config(configs / "base.cfg", overrides=overrides)


def test_a_run_that_is_stopped_ends_with_the_weights_of_one_that_is_not(config, tmp_path):
    list(train(config, tmp_path / "whole", checkpoint_every=3))
    stopped = train(config, tmp_path / "parts", checkpoint_every=3)
    assert next(stopped).step == 3
    stopped.close()

    reports = list(train(config, tmp_path / "parts", checkpoint_every=3))
    assert reports[0] == "Resuming after step 3 of 6."
    assert [report.step for report in reports if isinstance(report, Progress)] == [6]
    for name in ("compact/adapters.safetensors", "model/neural_coref/head.safetensors"):
        assert (tmp_path / "parts" / name).read_bytes() == (tmp_path / "whole" / name).read_bytes()
    assert "coref_conll_f" in spacy.load(tmp_path / "parts/model").meta["performance"]


def test_an_earlier_run_is_never_overwritten(config, tmp_path):
    list(train(config, output := tmp_path / "run"))
    files = {path: path.read_bytes() for path in output.rglob("*") if path.is_file()}
    assert "finished" in next(train(config, output))
    config["training"]["max_steps"] = 7
    with pytest.raises(CorefError, match="other settings"):
        next(train(config, output))
    with pytest.raises(CorefError, match="other files"):
        next(train(config, output / "model"))
    assert {path: path.read_bytes() for path in files} == files


def test_calibration_recovers_the_line_behind_the_outcomes():
    rng = np.random.default_rng(0)
    log_odds = rng.normal(2, 3, 20_000)
    right = rng.random(len(log_odds)) < expit(0.5 * log_odds - 1)
    assert fit_platt(log_odds, right) == pytest.approx((0.5, -1), abs=0.05)


def test_a_wrong_scheme_is_refused_before_the_first_step(config, tmp_path):
    config["components"]["neural_coref"]["scheme"] = "typo"
    with pytest.raises(CorefError, match="ontonotes, things"):
        next(train(config, tmp_path / "run"))
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize("finished", [False, True])
def test_a_run_says_that_its_data_differs(config, tiny_corpus, tmp_path, finished):
    data = tmp_path / "data"
    write_docbin(tiny_corpus, data / "a.spacy")
    config["paths"]["train"], config["training"]["max_steps"] = str(data), 2
    run = train(config, output := data / "run")
    assert list(run) if finished else next(run)
    write_docbin(tiny_corpus[1:], data / "a.spacy")
    with pytest.raises(CorefError, match=f"The data in {data} differs"):
        next(train(config, output))
    write_docbin(tiny_corpus, data / "a.spacy")
    (data / "notes.txt").write_text("No part of the corpus.")
    assert ("finished" if finished else "Resuming") in next(train(config, output))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("dropout", 0.3),
        ("accumulate_gradient", 2),
        ("max_epochs", 3),
        ("eval_frequency", 0),
        ("frozen_components", ["neural_coref"]),
        ("annotating_components", ["neural_coref"]),
        ("optimizer.use_averages", True),
    ],
)
def test_a_setting_that_cannot_work_is_refused_by_name(config, tmp_path, name, value):
    block, _, key = name.rpartition(".")
    (config["training"][block] if block else config["training"])[key] = value
    with pytest.raises(CorefError, match=f"training.{name}"):
        next(train(config, tmp_path / "run"))
    assert not (tmp_path / "run").exists()


def test_patience_stops_a_run_at_one_step_wherever_it_was_resumed(config, tmp_path):
    config["training"] |= {"patience": 2, "eval_frequency": 1, "dropout": 0.1}
    config["training"]["optimizer"]["learn_rate"] = 0.0
    reports = []
    for _ in range(3):
        run = train(config, tmp_path / "run")
        reports.append(next(report for report in run if isinstance(report, Progress)).step)
        run.close()
    assert reports == [1, 2, 3]
    notice, resuming, stop, saved = train(config, tmp_path / "run")
    assert notice.startswith("training.dropout does not reach")
    assert resuming == "Resuming after step 3 of 6."
    assert stop == "Stopped by training.patience: no score has beaten that of step 1."
    assert saved.startswith("Saved")
    assert (
        "coref_conll_f" in json.loads((tmp_path / "run/model/meta.json").read_text())["performance"]
    )


def test_the_logger_and_the_callbacks_are_called(config, tmp_path, capsys):
    steps = []

    def rename(nlp):
        nlp.meta["name"] = "renamed"
        return nlp

    registry.callbacks.register("note_step", func=lambda: lambda _, at: steps.append(at["step"]))
    registry.callbacks.register("rename", func=lambda: rename)
    config["training"] |= {
        "eval_frequency": 3,
        "before_update": {"@callbacks": "note_step"},
        "before_to_disk": {"@callbacks": "rename"},
        "logger": {"@loggers": "spacy.ConsoleLogger.v3", "output_file": str(tmp_path / "log")},
    }
    reports = [r for r in train(config, tmp_path / "run") if isinstance(r, Progress)]
    assert steps == [0, 1, 2, 3, 4, 5]
    assert json.loads((tmp_path / "run/model/meta.json").read_text())["name"] == "renamed"
    logged = [json.loads(line) for line in (tmp_path / "log").read_text().splitlines()]
    assert [entry["step"] for entry in logged] == [3, 6]
    assert logged[1]["losses"]["neural_coref"] == pytest.approx(sum(r.loss for r in reports[3:]))
    assert "COREF_CONLL_F" in capsys.readouterr().err
    assert ["CoNLL" in str(report) for report in reports] == [False, False, True] * 2


@pytest.mark.skipif(sys.platform != "linux", reason="needs modes and /proc")
def test_a_checkpoint_has_an_ordinary_mode_and_is_not_left_mapped(make_tiny, tmp_path):
    nlp, examples = make_tiny()
    nlp.update(examples, sgd=(optimizer := Adam(0.01)))
    trained = nlp.get_pipe("neural_coref").trained
    save_checkpoint(path := tmp_path / "checkpoint", trained, optimizer, RunState())
    (tmp_path / "ordinary").touch()
    assert path.stat().st_mode == (tmp_path / "ordinary").stat().st_mode
    load_checkpoint(path, trained, resumed := Adam(0.01))
    assert resumed.mom1.keys() == optimizer.mom1.keys() != set()
    assert str(path) not in Path("/proc/self/maps").read_text()
    os.truncate(path, 100)
    with pytest.raises(CorefError, match="is damaged"):
        load_checkpoint(path, trained, resumed)


def test_a_checkpoint_keeps_a_gpus_random_state(make_tiny, tmp_path, monkeypatch):
    trained = make_tiny()[0].get_pipe("neural_coref").trained
    save_checkpoint(tmp_path / "cpu", trained, Adam(0.01), RunState())
    gpu, restored = torch.device("cuda:1"), []
    monkeypatch.setattr(type(get_head(trained.model)), "device", gpu)
    monkeypatch.setattr(torch.cuda, "get_rng_state", lambda device: torch.tensor([device.index]))
    monkeypatch.setattr(torch.cuda, "set_rng_state", lambda *args: restored.append(args))
    save_checkpoint(tmp_path / "gpu", trained, Adam(0.01), RunState())
    for name in ("cpu", "gpu"):
        load_checkpoint(tmp_path / name, trained, Adam(0.01))
    assert restored == [(torch.tensor([1]), gpu)]


def test_the_command_reads_overrides_as_spacy_does(configs, tmp_path, monkeypatch):
    """This guards the one private function of spaCy's that is imported."""
    given = SimpleNamespace()

    def note(config, *args, **kwargs):
        given.training = config["training"]
        return ()

    monkeypatch.setattr("spacy_coref.training.run.train", note)
    monkeypatch.setenv("SPACY_CONFIG_OVERRIDES", "--training.patience 3")
    command = ["train", str(configs / "base.cfg"), "-o", str(tmp_path)]
    assert CliRunner().invoke(app, [*command, "--training.max-steps=7"]).exit_code == 0
    assert (given.training["max_steps"], given.training["patience"]) == (7, 3)


@pytest.mark.parametrize(
    ("options", "cause"), [("--training.typo.steps 1", "typo"), ("--gpu-id 99", "Cannot use GPU")]
)
def test_the_command_ends_a_wrong_option_in_one_message(configs, tmp_path, options, cause):
    command = ["train", str(configs / "base.cfg"), "-o", str(tmp_path), *options.split()]
    done = CliRunner().invoke(app, command)
    assert (done.exit_code, done.output[:6]) == (1, "Error:")
    assert cause in done.output
