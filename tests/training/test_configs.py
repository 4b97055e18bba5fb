import json

import pytest
import spacy
from spacy.cli import app as spacy_app
from spacy.cli import fill_config
from spacy.cli.train import train
from spacy.util import load_config, load_model_from_config
from typer.testing import CliRunner

from spacy_coref.document import CorefError
from spacy_coref.storage.catalogue import find_model, read_manifest
from spacy_coref.training.corpus import make_excerpts

ENCODER = "components.neural_coref.model.encoder"
HEAD = "components.neural_coref.model.head"
TINY_HEAD = {"mention_scorer_width": 64, "mention_width": 64, "fine_scorer_width": 32}
UNTRAINED_READER = {"components.neural_coref.pretrained": None, f"{ENCODER}.n_layers": 2}
UNCOMPILED = {"initialize.components.neural_coref.train_in_int8": False}
BY_NAME = (
    "base",
    "corefqa_paper",
    "dutch",
    "gpu",
    "higher_order",
    "nearest",
    "ontonotes",
)
STUDENTS = ("fast", "large_start", "multilingual_start")
CONTINUED = ("large", "lessons", "modern", "multilingual", "refine")


@pytest.mark.parametrize(
    "name", [*BY_NAME, *STUDENTS, *CONTINUED, "corefqa", "finetune", "listener"]
)
def test_a_config_runs_under_spacy_train(
    name, configs, overrides, tiny_encoder, saved_tiny, tmp_path, capsys
):
    student = {
        f"{ENCODER}.name": tiny_encoder,
        "paths.teacher": str(saved_tiny),
        **{f"{HEAD}.{name}": size for name, size in TINY_HEAD.items()},
    }
    smaller = {
        **{own: {f"{ENCODER}.name": tiny_encoder} for own in BY_NAME},
        "corefqa": {f"{ENCODER}.name": tiny_encoder, **UNTRAINED_READER},
        "fast": student | {f"{ENCODER}.n_layers": 1},
        "large_start": student | UNCOMPILED,
        "multilingual_start": student,
        **{own: {"paths.start": str(saved_tiny)} for own in CONTINUED},
        "large": {"paths.start": str(saved_tiny), **UNCOMPILED},
        "lessons": {"paths.start": str(saved_tiny), "paths.teacher": str(saved_tiny)},
        "finetune": {"components.neural_coref.pretrained": str(saved_tiny)},
        "listener": {"components.transformer.model.name": tiny_encoder},
    }
    assert {path.stem for path in configs.iterdir()} == {*smaller, "cascade", "corefqa_questions"}
    overrides |= smaller[name] | {"training.eval_frequency": 3}
    train(configs / f"{name}.cfg", tmp_path / "out", overrides=overrides)

    assert "COREF_CONLL_F" in capsys.readouterr().out
    nlp = spacy.load(tmp_path / "out/model-last")
    assert set(nlp.get_pipe("neural_coref").trained.schemes.known) == {"ontonotes", "things"}
    assert nlp.meta["performance"]["neural_coref_loss"] > 0
    assert nlp("Ines sold the van. She missed it.")._.coref.to_json()["version"] == 1
    assert nlp.resume_training().learn_rate > 0


@pytest.mark.parametrize("name", ["corefqa", "corefqa_questions"])
def test_corefqa_can_start_from_the_bundled_model_that_its_config_names(name, configs):
    component = load_config(configs / f"{name}.cfg")["components"]["neural_coref"]
    start = read_manifest(find_model(component["pretrained"]))["architecture"]["encoder"]
    for setting in ("name", "n_layers", "adapter_rank", "frozen_share"):
        assert component["model"]["encoder"][setting] == start[setting]


def test_corefqa_goes_from_questions_to_coreference_to_a_cascade(
    configs, overrides, tiny_encoder, saved_tiny, tmp_path, linked
):
    qas = [{"question": "Who sold it?", "answers": [{"answer_start": 0, "text": "Ines"}]}]
    data = {"data": [{"paragraphs": [{"context": "Ines sold the van.", "qas": qas}]}]}
    (tmp_path / "squad.json").write_text(json.dumps(data))
    overrides |= {f"{ENCODER}.name": tiny_encoder, "training.max_steps": 2, **UNTRAINED_READER}
    first = overrides | {"paths.train": str(tmp_path / "squad.json")}
    del first["paths.dev"]
    train(configs / "corefqa_questions.cfg", tmp_path / "first", overrides=first)
    second = overrides | {"components.neural_coref.pretrained": str(tmp_path / "first/model-last")}
    train(configs / "corefqa.cfg", tmp_path / "second", overrides=second)

    third = {
        "paths.start": str(tmp_path / "second/model-last"),
        "components.neural_coref.model.ranker": str(saved_tiny),
        "components.neural_coref.model.reader.encoder.n_layers": 2,
    }
    nlp = load_model_from_config(load_config(configs / "cascade.cfg", third), auto_fill=True)
    nlp.initialize()
    assert ["Ines", "She"] in linked(nlp("Ines sold the van. She missed it."))


def test_the_head_learns_on_a_listener(configs, overrides, tiny_encoder, tmp_path, linked):
    overrides |= {
        "components.transformer.model.name": tiny_encoder,
        "training.max_steps": 100,
        "training.eval_frequency": 100,
        "training.optimizer.learn_rate.rate": 0.003,
    }
    train(configs / "listener.cfg", tmp_path / "out", overrides=overrides)
    nlp = spacy.load(tmp_path / "out/model-last")
    assert ["Ines", "She"] in linked(nlp("Ines sold the van. She missed it."))
    assert [linked(doc) for doc in nlp.pipe(["", "\n", "Rain"])] == [[], [], []]
    assert linked(nlp("")) == []


def test_a_component_that_the_reader_would_starve_is_refused(overrides):
    nlp = spacy.blank("en")
    nlp.add_pipe("ner")
    nlp.add_pipe("neural_coref")
    with pytest.raises(CorefError, match="'ner' would learn nothing"):
        next(make_excerpts(overrides["paths.train"])(nlp))


@pytest.mark.parametrize("name", ["finetune", "base"])
def test_spacy_debug_model_runs(name, configs, overrides, tiny_encoder, saved_tiny, tmp_path):
    fill_config(filled := tmp_path / "filled.cfg", configs / f"{name}.cfg", silent=True)
    overrides |= {
        "finetune": {"components.neural_coref.pretrained": saved_tiny},
        "base": {f"{ENCODER}.name": tiny_encoder},
    }[name]
    options = [f"--{key}={value}" for key, value in overrides.items()]
    command = ["debug", "model", str(filled), "neural_coref", "-DIM", "-P1", "-P3", *options]
    done = CliRunner().invoke(spacy_app, command, catch_exceptions=False)
    assert "Initialized the model with the training corpus" in done.output
    assert "coref_encoder" in done.output
    assert "Successfully ended analysis" in done.output
