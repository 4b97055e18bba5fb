import pickle
from pathlib import Path

import numpy as np
import pytest
import spacy
import torch
from spacy.util import load_config, load_model_from_config
from thinc.api import Adam

from spacy_coref.document import CorefError
from spacy_coref.models.span_ranker import get_encoder, get_head

VAN = "Ines sold the van. She missed it."
VAN_CLUSTERS = [["Ines", "She"], ["the van", "it"]]
SISTER = "Omar rang his sister. She thanked him."


def loaded(folder, **settings):
    return spacy.load(
        folder, config={f"components.neural_coref.{k}": v for k, v in settings.items()}
    )


def test_it_learns_its_corpus_under_each_scheme(reader, saved_reader, linked):
    assert linked(reader(VAN)) == VAN_CLUSTERS
    assert linked(reader(SISTER)) == [["Omar", "his", "him"], ["his sister", "She"]]
    gull = loaded(saved_reader, scheme="things")("A gull took the bread. It flew to the pier.")
    assert linked(gull) == [["A gull", "It"], ["the bread"], ["the pier"]]


@pytest.mark.parametrize("dropped", [(0, 1), (2, 4), (5, 6)])
def test_a_mention_that_the_proposal_dropped_is_linked(dropped, saved_reader, linked, monkeypatch):
    nlp = loaded(saved_reader)
    finder = get_head(nlp.get_pipe("neural_coref").trained.model).ranker.finder
    keep, proposed = finder.keep, []

    def without_it(spans, scores, tokens):
        kept = keep(spans, scores, tokens)
        kept = kept[(spans[kept] != torch.tensor(dropped)).any(1)]
        proposed.extend(map(tuple, spans[kept].tolist()))
        return kept

    monkeypatch.setattr(finder, "keep", without_it)
    assert linked(nlp(VAN)) == VAN_CLUSTERS
    assert len(proposed) == 3
    assert dropped not in proposed


def test_copies_give_the_same_clusters(reader, saved_reader, linked):
    from_bytes = spacy.util.load_model_from_config(reader.config).from_bytes(reader.to_bytes())
    by_name = spacy.blank("en")
    by_name.add_pipe("neural_coref", config={"pretrained": str(saved_reader)})
    for copy in (spacy.load(saved_reader), from_bytes, by_name, pickle.loads(pickle.dumps(reader))):
        assert linked(copy(VAN)) == VAN_CLUSTERS


def test_a_text_gives_the_same_alone_and_in_a_batch(reader, linked):
    texts = [VAN, "", f"\n {SISTER}\n", " \n", "Rain", "x" * 300 + " " + VAN, VAN]
    assert [linked(doc) for doc in reader.pipe(texts)] == [linked(reader(t)) for t in texts]


def test_given_mentions_are_the_only_answers(saved_reader, linked):
    nlp = loaded(saved_reader, mentions_key="mine")
    docs = [nlp.make_doc(VAN) for _ in range(3)]
    for doc, spans in zip(docs, ([(0, 1), (5, 6), (7, 8)], [], [(0, 9)]), strict=True):
        doc.spans["mine"] = [doc[start:end] for start, end in spans]
    assert [linked(doc) for doc in nlp.pipe(docs)] == [[["Ines", "She"]], [], []]


def test_a_long_text_is_read_to_its_end(saved_reader):
    doc = loaded(saved_reader, segment_length=200)(" ".join([VAN] * 50))
    mentions = [mention for cluster in doc._.coref.clusters for mention in cluster]
    assert max(mention.end for mention in mentions) > len(doc) - 20
    assert len({(mention.start, mention.end) for mention in mentions}) == len(mentions)


@pytest.mark.parametrize("name", ["n_windows", "n_echoes", "n_answers", "n_questions"])
def test_a_negative_count_is_refused(name, make_tiny, reader_block):
    with pytest.raises(CorefError, match=name):
        make_tiny(model=reader_block | {name: -1})


def test_it_starts_from_a_span_rankers_encoder_and_mention_scorer(
    make_tiny, reader_block, saved_tiny, overfitted
):
    nlp, examples = make_tiny(model=reader_block, pretrained=str(saved_tiny))
    own, other = (n.get_pipe("neural_coref").trained for n in (nlp, overfitted))
    vectors = [get_encoder(t.model).predict([examples[0].predicted])[0] for t in (own, other)]
    np.testing.assert_allclose(*vectors, atol=1e-4)
    torch.testing.assert_close(
        *(get_head(t.model).ranker.finder.scorer.state_dict() for t in (own, other))
    )
    assert nlp.update(examples, sgd=Adam(0.01))["neural_coref"] > 0


def test_the_default_start_fits_and_drops_what_only_the_ranker_knew():
    config = load_config(Path(__file__).parents[3] / "configs/corefqa.cfg")
    nlp = load_model_from_config(config, auto_fill=True)
    gum = nlp.get_pipe("neural_coref").trained.schemes.get("gum")
    assert (gum.singletons, gum.parts, gum.calibration) == (True, False, (1.0, 0.0))
