"""A tiny encoder, a tiny corpus and a model that has learnt it by heart. Also the bundled model."""

import os
from dataclasses import replace

import pytest
import spacy
import torch
from spacy.util import fix_random_seed
from thinc.api import Adam
from tokenizers import ByteLevelBPETokenizer
from transformers import RobertaConfig, RobertaModel, RobertaTokenizer

from spacy_coref.formats.brackets import read_brackets
from spacy_coref.runtime.processor import has_int8
from spacy_coref.training.corpus import make_example

# Haystack reads this as it is imported, and would otherwise report each run to its makers.
os.environ["HAYSTACK_TELEMETRY_ENABLED"] = "False"
os.environ["LANGSMITH_TRACING_V2"] = "false"

CORPUS = """\
# kind: test scheme: ontonotes
[Ines|1] sold [the van|2]. [She|1] missed [it|2].
[Omar|1] rang [[his|1] sister|2]. [She|2] thanked [him|1].
[The rowers|1] lost an oar, but [they|1] won.
It rained all day.
# kind: test scheme: things
[A gull|1] took [the bread|2]. [It|1] flew to [the pier|3].
"""


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    """Or else the tests' many tiny encoders would push the user's own out."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPACY_COREF_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """A folder with a random RoBERTa that reads 64 wordpieces at a time."""
    folder = tmp_path_factory.mktemp("encoder")
    pieces = ByteLevelBPETokenizer()
    special = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    text = CORPUS.replace("[", "")
    pieces.train_from_iterator([text], min_frequency=1, special_tokens=special, show_progress=False)
    pieces.save_model(str(folder))
    tokenizer = RobertaTokenizer.from_pretrained(folder, model_max_length=64)
    tokenizer.save_pretrained(folder)
    torch.manual_seed(0)
    config = RobertaConfig(
        vocab_size=len(tokenizer),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=64,
        max_position_embeddings=66,
    )
    RobertaModel(config).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def tiny_corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "corpus.txt"
    path.write_text(CORPUS, encoding="utf-8")
    return [replace(document, partial=False) for document in read_brackets(path)]


@pytest.fixture(scope="session")
def make_tiny(tiny_encoder, tiny_corpus):
    """Makes an initialised pipeline and its examples."""

    def make(**settings):
        fix_random_seed(0)
        model = {
            "@architectures": "spacy_coref.SpanRanker.v1",
            "encoder": {
                "@architectures": "spacy_coref.TransformerEncoder.v1",
                "name": tiny_encoder,
                "adapter_rank": 4,
                "frozen_share": 0.0,
            },
            "head": {
                "@architectures": "spacy_coref.RankerHead.v1",
                "pruner": {"@misc": "spacy_coref.CoarseToFine.v1"},
                "mentions_per_token": 0.6,
                "mention_scorer_width": 64,
                "mention_width": 64,
                "fine_scorer_width": 32,
                "dropout": 0.0,
            },
        }
        nlp = spacy.blank("en")
        config = {"pretrained": None, "precision": "fp32", "model": model, **settings}
        nlp.add_pipe("neural_coref", config=config)
        examples = [make_example(nlp, document, raw=True) for document in tiny_corpus]
        nlp.initialize(lambda: examples)
        return nlp, examples

    return make


@pytest.fixture(scope="session")
def overfitted(make_tiny):
    """Shared by many tests, so none may change it."""
    nlp, examples = make_tiny()
    optimizer = Adam(0.005)
    for _ in range(120):
        nlp.update(examples, sgd=optimizer)
    return nlp


@pytest.fixture(scope="session")
def saved_tiny(overfitted, tmp_path_factory):
    overfitted.to_disk(folder := tmp_path_factory.mktemp("saved") / "pipeline")
    return folder


@pytest.fixture(scope="module", params=["fp32", "bf16", "int8"])
def precision(request):
    if request.param == "int8" and not has_int8():
        pytest.skip("int8 needs an x86 CPU")
    return request.param


@pytest.fixture(scope="session")
def bundled():
    """The shipped model in fp32, in which results do not depend on the processor."""
    nlp = spacy.blank("en")
    nlp.add_pipe("neural_coref", config={"precision": "fp32"})
    return nlp


@pytest.fixture(scope="session")
def linked():
    """The texts of a Doc's clusters."""
    return lambda doc: [[mention.text for mention in cluster] for cluster in doc._.coref.clusters]
