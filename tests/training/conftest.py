from pathlib import Path

import pytest

from spacy_coref.annotations.docbin import write_docbin


@pytest.fixture
def configs():
    return Path(__file__).parents[2] / "configs"


@pytest.fixture
def overrides(tiny_corpus, tmp_path):
    write_docbin(tiny_corpus, path := tmp_path / "corpus.spacy")
    return {"paths.train": str(path), "paths.dev": str(path), "training.max_steps": 6}
