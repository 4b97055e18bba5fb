import shutil

import numpy as np
import pytest
import spacy

from spacy_coref.document import CorefError
from spacy_coref.models.contract import Ranking
from spacy_coref.models.corefqa.answer_search import AnswerSearch
from spacy_coref.models.corefqa.cascade import doubtful

TEXTS = ["Ines sold the van. She missed it.", "", "Omar rang his sister. She thanked him.", "Rain"]


@pytest.fixture
def cascade(reader_block, saved_reader, saved_tiny):
    def make(segment_length=3000, **settings):
        model = {"@architectures": "spacy_coref.Cascade.v1", "reader": reader_block}
        model |= {"ranker": str(saved_tiny), **settings}
        config = {"pretrained": str(saved_reader), "precision": "fp32", "model": model}
        nlp = spacy.blank("en")
        nlp.add_pipe("neural_coref", config=config | {"segment_length": segment_length})
        return nlp

    return make


@pytest.fixture
def asked(monkeypatch):
    counts, ask = [], AnswerSearch.ask
    monkeypatch.setattr(AnswerSearch, "ask", lambda self, q: counts.append(len(q)) or ask(self, q))
    return counts


def results(nlp, texts=TEXTS):
    return [doc._.coref.to_json() for doc in nlp.pipe(texts)]


def test_doubt_is_about_entities_and_not_about_antecedents():
    none = -np.inf
    scores = np.array([[none, none], [9, none], [5, 5], [0.1, none], [-9, none]], np.float32)
    antecedents = np.array([[0, 0], [0, 0], [0, 1], [2, 0], [3, 0]])
    ranking = Ranking(np.zeros((5, 2), np.int64), np.zeros(5, np.float32), antecedents, scores)
    assert doubtful(ranking, 0, 0.9) == [3]


def test_a_ranker_that_is_sure_decides_alone(cascade, overfitted, asked):
    assert results(cascade(sure=0.0)) == results(overfitted)
    assert sum(asked) == 0


def test_the_reader_changes_the_scores_of_doubtful_mentions(cascade, overfitted, asked, linked):
    nlp = cascade(sure=1.0)
    assert [*map(linked, nlp.pipe(TEXTS))] == [*map(linked, overfitted.pipe(TEXTS))]
    assert sum(asked) > 0
    unseen = ["Omar sold the oar. She rang it, but they thanked him."]
    assert results(nlp, unseen) != results(overfitted, unseen)
    assert results(cascade(sure=1.0, reader_weight=0.0), unseen) == results(overfitted, unseen)


def test_a_long_text_keeps_the_rankers_memory(cascade, saved_tiny, asked):
    text = [" ".join(TEXTS[::2] * 14)]
    ranker = spacy.load(saved_tiny, config={"components.neural_coref.segment_length": 200})
    assert results(cascade(200, reader_weight=0.0), text) == results(ranker, text)
    assert len(asked) > 1
    assert results(cascade(200), text)[0]["clusters"]


def test_a_saved_cascade_holds_its_ranker(cascade, saved_tiny, tmp_path):
    ranker = shutil.copytree(saved_tiny, tmp_path / "ranker")
    nlp = cascade(ranker=str(ranker), sure=1.0)
    nlp.to_disk(tmp_path / "saved")
    shutil.rmtree(ranker)
    from_bytes = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    assert results(spacy.load(tmp_path / "saved")) == results(from_bytes) == results(nlp)


def test_a_saved_cascade_can_be_given_another_ranker(cascade, tmp_path):
    cascade().to_disk(tmp_path / "saved")
    with pytest.raises(CorefError, match="nowhere"):
        spacy.load(tmp_path / "saved", config={"components.neural_coref.model.ranker": "nowhere"})


def test_an_untrained_reader_gets_a_warning(cascade, saved_tiny):
    with pytest.warns(UserWarning, match="reader is untrained"):
        cascade().get_pipe("neural_coref").from_disk(saved_tiny / "neural_coref")


def test_wrong_settings_are_refused(cascade, overfitted):
    with pytest.raises(CorefError, match="from 0 to 1"):
        cascade(sure=90)
    with pytest.raises(CorefError, match="reader must be"):
        cascade(reader=overfitted.config["components"]["neural_coref"]["model"])
