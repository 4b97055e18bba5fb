import numpy as np
import pytest
import spacy
from scipy.special import expit
from spacy.util import load_config

from spacy_coref.document import CorefError
from spacy_coref.training.calibration import fit_platt
from spacy_coref.training.run import Progress, train


@pytest.fixture
def config(configs, overrides, tiny_encoder):
    overrides["components.neural_coref.model.encoder.name"] = tiny_encoder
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
