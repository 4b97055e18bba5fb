import numpy as np
import pytest
import spacy
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from thinc.api import Adam
from transformers import AutoModel, BertConfig, BertModel
from transformers.utils import logging

from spacy_coref.models.encoder.transformer import build_encoder
from spacy_coref.models.encoder.windows import plan_batches, plan_windows
from spacy_coref.models.encoder.wordpieces import Wordpieces
from spacy_coref.models.encoder.words import Words

tokenize = spacy.blank("en")


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.integers(0, 400), st.sets(st.integers(0, 400)), st.integers(14, 60), st.floats(0, 0.5))
def test_windows_fit_and_cover_every_piece_once(n_pieces, breaks, size, share):
    context = int(share * size)
    windows = plan_windows(n_pieces, np.array(sorted(breaks), np.int64), size=size, context=context)
    assert [piece for w in windows for piece in range(w.start, w.end)] == list(range(n_pieces))
    assert all(0 <= w.context <= w.start < w.end <= w.context + size for w in windows)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.integers(1, 300), max_size=30))
def test_batches_are_bounded_and_hold_every_window_once(lengths):
    batches = list(plan_batches(lengths, max_pieces=500))
    assert sorted(index for batch in batches for index in batch) == list(range(len(lengths)))
    assert all(len(batch) * max(lengths[i] for i in batch) <= 500 for batch in batches)
    for own in ([lengths[i] for i in batch] for batch in batches):
        assert len(own) * max(own) - sum(own) <= 50


def test_windows_of_like_length_share_a_batch():
    assert list(plan_batches([20, 300, 24, 290, 22], max_pieces=1000)) == [[1, 3], [2, 4, 0]]


def test_no_word_is_cut_however_many_pieces_come_before_it(tiny_encoder):
    encoder = build_encoder(tiny_encoder).initialize()
    doc = tokenize("zq" * 400 + "\n\n" + " ".join(["unpronounceable"] * 50))
    [vectors] = encoder.predict([doc])
    assert vectors.any(axis=1).tolist() == [not token.is_space for token in doc]


def test_the_name_of_a_special_piece_is_ordinary_text(tiny_encoder):
    tokenizer = build_encoder(tiny_encoder).initialize().transformer.tokenizer
    pieces = Wordpieces.from_words(Words.from_doc(tokenize("a </s> <mask> <pad>")), tokenizer)
    assert not set(pieces.ids) & set(tokenizer.all_special_ids)


@pytest.mark.parametrize(("words", "expected"), [(["the", "The"], [6, 5]), (["the"], [5, 5])])
def test_a_bare_vocabulary_such_as_spanberts_shows_whether_case_counts(words, expected, tmp_path):
    folder = tmp_path / "span@bert"
    sizes = {"hidden_size": 8, "num_attention_heads": 1, "intermediate_size": 8}
    BertModel(BertConfig(vocab_size=7, num_hidden_layers=1, **sizes)).save_pretrained(folder)
    special = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    (folder / "vocab.txt").write_text("\n".join(special + words))
    tokenizer = build_encoder(str(folder)).initialize().transformer.tokenizer
    assert Wordpieces.from_words(Words.from_doc(tokenize("The the")), tokenizer).ids == expected


@pytest.mark.parametrize("rank", [0, 4])
def test_training_changes_the_upper_layers_only_and_prediction_follows(tiny_encoder, rank):
    encoder = build_encoder(tiny_encoder, adapter_rank=rank, frozen_share=0.5).initialize()
    encoder.precision = "fp32"
    docs = [tokenize("Ines sold the van.")]
    before = encoder.predict(docs)[0].copy()
    vectors, backprop = encoder.begin_update(docs)
    backprop([np.arange(vectors[0].size, dtype="float32").reshape(vectors[0].shape)])
    encoder.finish_update(Adam(0.01))

    assert all(".layer.1." in name for name in encoder.backbone.trainable())
    assert all(("lora" in name) == bool(rank) for name in encoder.backbone.trainable())
    after = encoder.predict(docs)[0]
    assert not np.allclose(before, after, atol=1e-3)
    # Prediction runs on merged weights, and training on the adapters beside their base.
    torch.testing.assert_close(after, encoder.begin_update(docs)[0][0], atol=1e-4, rtol=1e-4)


def test_bf16_gives_the_vectors_of_fp32_whatever_the_padding(tiny_encoder):
    encoder = build_encoder(tiny_encoder).initialize()
    for name, weight in encoder.transformer.transformer.named_parameters():
        weight.data *= 10 if "attention.self" in name else 1
    docs = [tokenize("Omar rang his sister. " * n) for n in (1, 3, 40)]
    encoder.precision = "fp32"
    alone = [encoder.predict([doc])[0] for doc in docs]
    encoder.precision = "bf16"
    torch.testing.assert_close(encoder.predict(docs), alone, atol=0.05, rtol=0)


def test_loading_is_quiet_and_leaves_transformers_settings_as_they_were(
    tiny_encoder, capsys, caplog, monkeypatch
):
    monkeypatch.setattr(logging.get_logger(), "propagate", True)
    build_encoder(tiny_encoder, n_layers=1).initialize()
    assert (capsys.readouterr().err, caplog.text) == ("", "")
    # Once this is quiet too, the encoder need not touch those settings.
    AutoModel.from_pretrained(tiny_encoder, num_hidden_layers=1)
    assert "Loading weights" in capsys.readouterr().err
    assert "UNEXPECTED" in caplog.text
