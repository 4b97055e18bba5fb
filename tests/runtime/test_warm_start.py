"""A bundled model that has run once starts without reading its transformer."""

import pickle
import subprocess
import sys

import numpy as np
import pytest
import spacy

from spacy_coref.models.span_ranker import get_encoder
from spacy_coref.runtime import warm_start
from spacy_coref.runtime.processor import has_int8

pytestmark = pytest.mark.skipif(not has_int8(), reason="int8 needs an x86 CPU")
TEXT = "Omar rang his sister. Type </s> or <pad> there, he said."


def load(model="en_coref_fast", **settings):
    nlp = spacy.blank("en")
    component = nlp.add_pipe("neural_coref", config={"pretrained": model, **settings})
    return nlp, get_encoder(component.trained.model)


def vectors(nlp, encoder):
    return np.concatenate(encoder.predict([nlp.make_doc(TEXT), nlp.make_doc("Rain")]))


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SPACY_COREF_CACHE", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize("model", ["en_coref_fast", "en_coref_base"])
def test_a_warm_start_gives_the_same_bits(cache, model):
    cold = vectors(*load(model))
    nlp, encoder = load(model)
    assert np.array_equal(vectors(nlp, encoder), cold)
    assert "_model" not in vars(encoder.backbone)


def test_a_warm_start_imports_no_model_class(cache):
    vectors(*load())
    script = (
        "import spacy, sys; nlp = spacy.blank('en');"
        "nlp.add_pipe('neural_coref', config={'pretrained': 'en_coref_fast'});"
        f"print(nlp({TEXT!r})._.coref.clusters[0].name,"
        "*{'peft', 'transformers.modeling_utils'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "Omar\n"


def test_whatever_needs_the_transformer_gets_it_with_its_trained_weights(cache, tmp_path):
    exact, cold = vectors(*load(precision="fp32")), vectors(*load())
    assert np.array_equal(vectors(*load(precision="fp32")), exact)

    nlp, _ = load()
    nlp.to_disk(tmp_path / "saved")
    for copy in (spacy.load(tmp_path / "saved"), pickle.loads(pickle.dumps(load()[0]))):
        own = get_encoder(copy.get_pipe("neural_coref").trained.model)
        assert np.array_equal(vectors(copy, own), cold)

    for path in cache.glob("*.int8"):
        path.unlink()
    assert np.array_equal(vectors(*load()), cold)


def test_changed_weights_leave_no_warm_start(cache):
    nlp, encoder = load()
    for weight in encoder.backbone.trainable().values():
        weight.data.mul_(0.5)
    vectors(nlp, encoder)
    assert not list(cache.glob("*.start"))


@pytest.mark.parametrize("library", ["tokenizers", "transformers"])
def test_an_upgrade_does_not_reuse_the_stored_tokenizer(monkeypatch, library):
    before = warm_start.start_key("model")
    monkeypatch.setattr(getattr(warm_start, library), "__version__", "99.0")
    assert warm_start.start_key("model") != before
