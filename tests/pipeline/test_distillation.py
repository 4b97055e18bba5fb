from dataclasses import replace

import pytest
import spacy
import torch
from thinc.api import Adam

from spacy_coref.document import CorefError
from spacy_coref.models.span_ranker import get_head
from spacy_coref.pipeline.distillation import Distillation
from spacy_coref.storage.catalogue import find_model
from spacy_coref.storage.model_files import load_model, save_model
from spacy_coref.training.corpus import make_example

TEXT = "Omar rang his sister. She thanked him."


@pytest.fixture
def make_student(make_tiny, overfitted, saved_tiny, tiny_corpus):
    def make(head=(), **encoder):
        model = overfitted.config.copy()["components"]["neural_coref"]["model"]
        model["encoder"] |= {"adapter_rank": 0, **encoder}
        model["head"] |= dict(head)
        nlp, _ = make_tiny(model=model)
        raw = [replace(document, clusters=(), partial=True) for document in tiny_corpus]
        examples = [make_example(nlp, document, raw=True) for document in raw]
        nlp.get_pipe("neural_coref").initialize(lambda: examples, teacher=str(saved_tiny))
        return nlp, examples

    return make


def test_a_smaller_student_learns_from_raw_text_alone(make_student, overfitted, linked):
    nlp, examples = make_student(n_layers=1)
    optimizer = Adam(0.003)
    losses = [nlp.update(examples, sgd=optimizer)["neural_coref"] for _ in range(60)]
    assert losses[-1] < losses[0] / 2
    assert linked(nlp(TEXT)) == linked(overfitted(TEXT)) != []


def test_a_head_of_other_sizes_is_refused(make_student):
    with pytest.raises(CorefError, match="sizes differ from the teacher's"):
        make_student(head={"mention_width": 16})


def test_a_trained_head_of_other_sizes_learns_from_the_labels(
    make_tiny, overfitted, saved_tiny, tiny_corpus, linked, tmp_path
):
    model = overfitted.config.copy()["components"]["neural_coref"]["model"]
    model["head"] |= {"mention_width": 24}
    nlp, _ = make_tiny(model=model)
    nlp.to_disk(tmp_path)
    student = spacy.blank("en")
    component = student.add_pipe("neural_coref", config={"pretrained": str(tmp_path)})
    raw = [replace(document, clusters=(), partial=True) for document in tiny_corpus]
    examples = [make_example(student, document, raw=True) for document in raw]
    with pytest.warns(UserWarning, match="learns only from its labels"):
        component.initialize(lambda: examples, teacher=str(saved_tiny))
    before, after = (get_head(p.get_pipe("neural_coref").trained.model) for p in (nlp, student))
    torch.testing.assert_close(after.ranker.state_dict(), before.ranker.state_dict())
    optimizer = Adam(0.003)
    for _ in range(80):
        student.update(examples, sgd=optimizer)
    assert linked(student(TEXT)) == linked(overfitted(TEXT)) != []


def test_a_student_is_warned_of_the_schemes_that_it_loses(make_tiny, saved_tiny):
    nlp, examples = make_tiny()
    trained = nlp.get_pipe("neural_coref").trained
    trained.schemes.add("contracts", limit=8)
    teacher = load_model(find_model(str(saved_tiny)), None, None)
    with pytest.warns(UserWarning, match="lacks .*'contracts'"):
        Distillation(teacher, trained, (example.predicted for example in examples))


@pytest.mark.parametrize(
    "stage",
    [
        {"pruner": {"@misc": "spacy_coref.Nearest.v1"}},
        {"inference": {"@misc": "spacy_coref.HigherOrder.v1"}},
    ],
)
def test_a_student_may_have_stages_that_its_teacher_lacks(make_student, stage):
    nlp, examples = make_student(head=stage)
    optimizer = Adam(0.003)
    losses = [nlp.update(examples, sgd=optimizer)["neural_coref"] for _ in range(10)]
    assert losses[-1] < losses[0]


def test_whole_layers_are_stored_in_8_bits(make_student, tmp_path):
    nlp, examples = make_student(frozen_share=0.5)
    nlp.update(examples, sgd=Adam(0.05))
    trained = nlp.get_pipe("neural_coref").trained
    block = nlp.config["components"]["neural_coref"]["model"]
    save_model(replace(trained, architecture=block), tmp_path, compact=True)

    saved, loaded = (
        own.model.layers[0].backbone.trainable()
        for own in (trained, load_model(tmp_path, None, None))
    )
    torch.testing.assert_close(loaded, saved, atol=0.001, rtol=0)
    assert (tmp_path / "adapters.safetensors").stat().st_size < 2 * sum(
        map(torch.numel, saved.values())
    )
