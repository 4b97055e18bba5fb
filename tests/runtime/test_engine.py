import pickle

import numpy as np
import pytest
import spacy
import torch
from thinc.api import Adam

from spacy_coref.document import CorefError
from spacy_coref.models.encoder.transformer import build_encoder
from spacy_coref.runtime import processor
from spacy_coref.runtime.layers import read_layers

pytestmark = pytest.mark.skipif(not processor.has_int8(), reason="int8 needs an x86 CPU")

DOCS = [spacy.blank("en")("Omar rang his sister. " * n) for n in (1, 1, 3, 4, 40)]


@pytest.fixture
def encoder(tiny_encoder, tmp_path, monkeypatch):
    """With adapters that matter, and one channel far larger than the rest."""
    monkeypatch.setenv("SPACY_COREF_CACHE", str(tmp_path))
    torch.manual_seed(0)
    encoder = build_encoder(tiny_encoder, adapter_rank=4, frozen_share=0).initialize()
    for weight in encoder.backbone.trainable().values():
        weight.data.normal_(std=0.2)
    encoder.transformer.transformer.embeddings.LayerNorm.bias.data[3] = 8
    return encoder


def vectors(encoder, precision, docs=DOCS):
    encoder.precision = precision
    return np.concatenate(encoder.predict(docs))


@pytest.mark.parametrize("vnni", [True, False])
def test_int8_is_near_fp32(encoder, vnni, monkeypatch):
    if not vnni:
        monkeypatch.setattr(processor, "has_vnni", lambda: False)
    exact = vectors(encoder, "fp32")
    errors = (vectors(encoder, "int8") - exact) / exact.std(0)
    assert 0 < np.sqrt((errors**2).mean()) < 0.1


def test_a_texts_vectors_do_not_depend_on_its_batch(encoder):
    alone = np.concatenate([vectors(encoder, "int8", [doc]) for doc in DOCS])
    assert np.array_equal(vectors(encoder, "int8"), alone)


def test_a_callers_autocast_does_not_reach_the_compiler(encoder):
    with torch.autocast("cpu"):
        inside = vectors(encoder, "int8")
    assert np.array_equal(inside, vectors(encoder, "int8"))


def test_the_cache_follows_the_weights(encoder, tmp_path):
    before = vectors(encoder, "auto")
    assert np.array_equal(vectors(pickle.loads(pickle.dumps(encoder)), "auto"), before)
    assert len(list(tmp_path.iterdir())) == 1
    next(iter(encoder.backbone.trainable().values())).data += 1
    assert not np.allclose(vectors(encoder, "auto"), before, atol=0.01)
    assert len(list(tmp_path.iterdir())) == 2


def test_auto_compiles_nothing_between_updates(encoder, tmp_path):
    found, backprop = encoder.begin_update(DOCS[:1])
    backprop(found)
    encoder.finish_update(Adam(0.01))
    assert vectors(encoder, "auto").any()
    assert not list(tmp_path.iterdir())


def test_where_int8_cannot_run_auto_takes_floats_and_int8_says_why(encoder, monkeypatch):
    monkeypatch.setattr(processor, "_has", lambda feature: False)
    assert np.array_equal(vectors(encoder, "auto"), vectors(encoder, "fp32"))
    with pytest.raises(CorefError, match="x86 CPU with AVX2"):
        vectors(encoder, "int8")


def test_the_layers_that_are_quantised_compute_what_the_encoder_does(encoder):
    transformer = encoder.transformer.transformer
    for name, weight in transformer.named_parameters():
        weight.data += torch.randn_like(weight) if "attention.self" in name else 0
    hidden = transformer.embeddings(ids := torch.arange(5, 45).view(2, 20))
    for layer in read_layers(transformer):
        hidden = layer(hidden)
    torch.testing.assert_close(hidden, transformer(ids).last_hidden_state, atol=1e-3, rtol=0)
