import pytest
from thinc.api import Adam


@pytest.fixture(scope="session")
def reader_block(tiny_encoder):
    return {
        "@architectures": "spacy_coref.CorefQA.v1",
        "encoder": {
            "@architectures": "spacy_coref.TransformerEncoder.v1",
            "name": tiny_encoder,
            "adapter_rank": 4,
            "frozen_share": 0.0,
            "speakers": True,
        },
        "n_questions": None,
        "mentions_per_token": 0.6,
        "mention_scorer_width": 64,
        "answer_scorer_width": 32,
        "dropout": 0.0,
    }


@pytest.fixture(scope="session")
def reader(make_tiny, reader_block):
    """A tiny CorefQA that has learnt the tiny corpus. No test may change it."""
    nlp, examples = make_tiny(model=reader_block)
    optimizer = Adam(0.01)
    for _ in range(80):
        nlp.update(examples, sgd=optimizer)
    return nlp


@pytest.fixture(scope="session")
def saved_reader(reader, tmp_path_factory):
    reader.to_disk(folder := tmp_path_factory.mktemp("reader") / "pipeline")
    return folder
