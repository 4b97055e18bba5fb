import json
import pickle
import shutil
from dataclasses import replace

import pytest
import safetensors.torch
import spacy
from spacy.cli.package import get_meta

from spacy_coref.document import CorefError
from spacy_coref.storage.model_files import save_model

TEXT = "Omar rang his sister. She thanked him."


def with_model(pretrained, **settings):
    nlp = spacy.blank("en")
    config = {"pretrained": str(pretrained), "precision": "fp32", **settings}
    nlp.add_pipe("neural_coref", config=config)
    return nlp


@pytest.fixture
def compact(overfitted, tmp_path):
    block = overfitted.config["components"]["neural_coref"]["model"]
    trained = replace(overfitted.get_pipe("neural_coref").trained, architecture=block)
    save_model(trained, tmp_path / "compact", compact=True)
    return tmp_path / "compact"


def test_every_way_of_saving_gives_the_same_clusters(overfitted, saved_tiny, compact, linked):
    from_bytes = spacy.util.load_model_from_config(overfitted.config)
    copies = [
        spacy.load(saved_tiny),
        with_model(saved_tiny),
        with_model(saved_tiny / "neural_coref"),
        with_model(compact),
        from_bytes.from_bytes(overfitted.to_bytes()),
        pickle.loads(pickle.dumps(overfitted)),
    ]
    expected = linked(overfitted(TEXT))
    assert expected
    assert [linked(nlp(TEXT)) for nlp in copies] == [expected] * len(copies)


def test_a_saved_pipeline_needs_neither_its_base_encoder_nor_its_source(compact, tmp_path, linked):
    nlp = with_model(compact)
    nlp.to_disk(tmp_path / "saved")
    shutil.rmtree(compact)
    manifest = tmp_path / "saved/neural_coref/coref.json"
    data = json.loads(manifest.read_text())
    data["architecture"]["encoder"]["name"] = str(tmp_path / "gone")
    manifest.write_text(json.dumps(data))
    assert linked(spacy.load(tmp_path / "saved")(TEXT)) == linked(nlp(TEXT))


def test_a_loaded_pipeline_can_be_saved_over_itself(saved_tiny, tmp_path, overfitted, linked):
    folder = shutil.copytree(saved_tiny, tmp_path / "copy")
    nlp = spacy.load(folder)
    nlp.to_disk(folder)
    assert linked(nlp(TEXT)) == linked(spacy.load(folder)(TEXT)) == linked(overfitted(TEXT))


def test_a_package_would_require_this_release_or_any_later_one(saved_tiny):
    requirements = get_meta(saved_tiny, {})["requirements"]
    [requirement] = [name for name in requirements if "coref" in name]
    assert requirement.startswith("spacy-neural-coref>=")
    assert "<" not in requirement


def test_the_model_can_be_excluded(overfitted, make_tiny, tmp_path, linked):
    source, (nlp, _) = overfitted.get_pipe("neural_coref"), make_tiny()
    source.to_disk(tmp_path / "none", exclude=["model"])
    assert not list((tmp_path / "none").iterdir())
    assert len(source.to_bytes(exclude=["model"])) < 100
    nlp.get_pipe("neural_coref").from_bytes(source.to_bytes(), exclude=["model"])
    assert not linked(nlp(TEXT))
    nlp.get_pipe("neural_coref").from_bytes(source.to_bytes(), exclude=["vocab"])
    assert linked(nlp(TEXT))


def truncate(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def drop_a_tensor(path):
    tensors = safetensors.torch.load(path.read_bytes())
    del tensors[min(tensors)]
    safetensors.torch.save_file(tensors, path)


@pytest.mark.parametrize("damage", [truncate, drop_a_tensor, lambda path: path.unlink()])
@pytest.mark.parametrize("name", ["head.safetensors", "adapters.safetensors"])
def test_damaged_weights_are_named_with_the_remedy(compact, name, damage):
    damage(compact / name)
    with pytest.raises(CorefError, match=f"{name}.*Install or copy the model again"):
        with_model(compact)(TEXT)


@pytest.mark.parametrize("damage", [truncate, drop_a_tensor, lambda path: path.unlink()])
def test_a_damaged_encoder_is_never_filled_with_random_weights(saved_tiny, tmp_path, damage):
    folder = shutil.copytree(saved_tiny, tmp_path / "copy")
    damage(folder / "neural_coref/encoder/model.safetensors")
    with pytest.raises(CorefError, match=r"neural_coref/encoder.*again"):
        spacy.load(folder)


def test_an_encoder_that_cannot_be_downloaded_is_named_with_the_remedy(monkeypatch, tmp_path):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    with pytest.raises(CorefError, match=r"roberta-base.*encoder_path"):
        with_model("en_coref_base")(TEXT)


def test_the_base_encoder_can_come_from_a_folder(compact, tiny_encoder, overfitted, linked):
    manifest = json.loads((compact / "coref.json").read_text())
    manifest["architecture"]["encoder"]["name"] = str(compact / "gone")
    (compact / "coref.json").write_text(json.dumps(manifest))
    assert linked(with_model(compact, encoder_path=tiny_encoder)(TEXT)) == linked(overfitted(TEXT))


def test_a_later_format_is_refused(compact):
    (compact / "coref.json").write_text('{"version": 99}')
    with pytest.raises(CorefError, match=r"format 99.*Upgrade"):
        with_model(compact)(TEXT)


@pytest.mark.parametrize(
    ("setting", "valid"),
    [
        ({"pretrained": "en_coref_huge"}, "en_coref_base"),
        ({"scheme": "muc"}, "ontonotes, things"),
        ({"precision": "fp8"}, "auto, fp32, bf16"),
        ({"threshold": 50}, "from 0 to 1"),
    ],
)
def test_a_wrong_setting_is_told_the_valid_ones(saved_tiny, setting, valid):
    with pytest.raises(CorefError, match=valid):
        with_model(**{"pretrained": saved_tiny, **setting})(TEXT)


def test_adapters_are_refused_on_another_encoder_of_the_same_shape(compact, tiny_encoder, tmp_path):
    path = shutil.copytree(tiny_encoder, tmp_path / "other") / "model.safetensors"
    tensors = safetensors.torch.load(path.read_bytes())
    safetensors.torch.save_file({name: -tensor for name, tensor in tensors.items()}, path)
    with pytest.raises(CorefError, match=r"not trained on .*other"):
        with_model(compact, encoder_path=str(path.parent))(TEXT)
