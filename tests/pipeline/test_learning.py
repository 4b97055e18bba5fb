import math

import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Adam

from spacy_coref.annotations.context import DocInfo, set_info
from spacy_coref.document import CorefError
from spacy_coref.models.span_ranker import get_head
from spacy_coref.pipeline.gold import read_annotation
from spacy_coref.training.corpus import make_example


def test_a_tiny_corpus_is_learnt_by_heart(overfitted, tiny_corpus, linked):
    assert linked(overfitted("Omar rang his sister. She thanked him.")) == [
        ["Omar", "his", "him"],
        ["his sister", "She"],
    ]
    scores = overfitted.evaluate([make_example(overfitted, d, raw=True) for d in tiny_corpus[:4]])
    for name in ("conll_f", "muc_f", "b_cubed_f", "ceaf_e_f", "lea_p", "mentions_r"):
        assert scores[f"coref_{name}"] == 1


def test_singletons_come_under_a_scheme_whose_data_had_them(saved_tiny, linked):
    nlp = spacy.load(saved_tiny, config={"components.neural_coref.scheme": "things"})
    doc = nlp("A gull took the bread. It flew to the pier.")
    assert linked(doc) == [["A gull", "It"], ["the bread"], ["the pier"]]


@pytest.mark.parametrize("text", ["Rain", "It rained all day.", "\n"])
def test_a_text_without_clusters_has_a_finite_loss(make_tiny, text):
    nlp, _ = make_tiny()
    set_info(reference := nlp.make_doc(text), DocInfo())
    loss = nlp.update([Example(nlp.make_doc(text), reference)])["neural_coref"]
    assert math.isfinite(loss)
    assert (loss > 0) == bool(text.strip())


def test_an_unannotated_text_teaches_nothing_and_says_so(make_tiny):
    nlp, _ = make_tiny()
    example = Example(nlp.make_doc("Ines sold it."), nlp.make_doc("Ines sold it."))
    with pytest.warns(UserWarning, match="teach coreference nothing"):
        assert nlp.update([example])["neural_coref"] == 0


def test_gold_is_aligned_by_characters_and_the_rest_is_counted(make_tiny):
    nlp, _ = make_tiny()
    spaces = [False, False, True, True, True, False]
    gold = Doc(nlp.vocab, words=["Lyon", "-", "based", "Norvel", "and", "it"], spaces=spaces)
    gold.spans["coref_clusters_0"] = [gold[0:4], gold[5:6]]
    gold.spans["coref_clusters_1"] = [gold[0:1]]
    words = ["Lyon-based", "Norvel", "and", "it"]
    example = Example(Doc(nlp.vocab, words=words, spaces=spaces[2:]), gold)
    assert read_annotation(example, "coref_clusters").mentions == {(0, 2): 0, (3, 4): 0}
    nlp.update([example])
    assert nlp.get_pipe("neural_coref").gold_counts["cut through a token"] == 1


def test_a_model_trained_for_one_step_gives_valid_spans(make_tiny, tmp_path):
    nlp, examples = make_tiny(scheme="things")
    nlp.update(examples, sgd=Adam(0.005))
    # So early it takes no span for a mention, which would leave nothing to check.
    get_head(nlp.get_pipe("neural_coref").model).ranker.finder.scorer.output.bias.data.fill_(9)
    nlp.to_disk(tmp_path)
    doc = spacy.load(tmp_path)("Ines sold  the van.\n\nShe missed it.")
    spans = [(span.start, span.end) for group in doc.spans.values() for span in group]
    assert len(set(spans)) == len(spans) > 1
    assert not any(a < c < b < d for a, b in spans for c, d in spans)
    assert not any(doc[start].is_space or doc[end - 1].is_space for start, end in spans)


def test_get_loss_gives_the_loss_of_an_update_and_leaves_no_gradient(make_tiny):
    nlp, examples = make_tiny()
    component = nlp.get_pipe("neural_coref")
    loss, _ = component.get_loss(examples, component.predict(e.predicted for e in examples))
    assert {weight.grad for weight in get_head(component.model).ranker.parameters()} == {None}
    assert loss == pytest.approx(nlp.update(examples)["neural_coref"], rel=1e-4)
    assert loss > 0


def test_predict_takes_a_generator(overfitted):
    component, text = overfitted.get_pipe("neural_coref"), "Ines sold the van. She missed it."
    [clusters] = component.predict(overfitted.make_doc(text) for _ in range(1))
    assert [cluster.spans for cluster in clusters] == [[(0, 1), (5, 6)], [(2, 4), (7, 8)]]


def test_an_untrained_component_refuses_to_predict():
    nlp = spacy.blank("en")
    nlp.add_pipe("neural_coref", config={"pretrained": None})
    with pytest.raises(CorefError, match="no weights"):
        nlp("Ines sold the van.")


def test_scoring_against_gold_in_another_scheme_warns(overfitted, tiny_corpus):
    with pytest.warns(UserWarning, match="'things' is scored against predictions in 'ontonotes'"):
        overfitted.evaluate([make_example(overfitted, tiny_corpus[-1], raw=True)])


def test_averaged_weights_can_be_asked_of_a_component_that_has_not_loaded():
    nlp = spacy.blank("en")
    component = nlp.add_pipe("neural_coref")
    with nlp.use_params({"key": 1}):
        assert component.model.trained is None
