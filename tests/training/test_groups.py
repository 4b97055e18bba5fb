"""Learning split antecedents: the texts that teach them, and a tiny model that has."""

import random
from dataclasses import replace

import pytest
import torch
from thinc.api import Adam

from spacy_coref.document import CorefError
from spacy_coref.formats.brackets import read_brackets
from spacy_coref.formats.spacing import text_of
from spacy_coref.models.span_ranker import get_head
from spacy_coref.training.augment.coordinations import split_coordinations
from spacy_coref.training.corpus import make_example
from spacy_coref.training.excerpts import select_words
from spacy_coref.training.parts import fit_parts, read_examples

SPLIT = "[A gull|1] took [the bread|2] to [the pier|3]. [They|1+3] won."


@pytest.fixture
def read(tmp_path):
    def read(line):
        (path := tmp_path / "case.txt").write_text(line)
        return replace(next(read_brackets(path)), scheme="things", partial=False)

    return read


def groups(doc):
    return {c.main.text: [p.main.text for p in c.parts] for c in doc._.coref.clusters if c.parts}


def test_a_coordination_gives_a_split_antecedent_and_a_plain_twin(read):
    source = read("[The cook|1] and [Bo|2] left at noon. [Eva|3] stayed and [Jan|4] slept.")
    apart, together = split_coordinations(source, random.Random(0))
    for document in apart, together:
        assert text_of(document).endswith(". They left at noon.")
    assert "cook and Bo" in text_of(together) and "cook and Bo" not in text_of(apart)

    def entities(document):
        return {
            c.id: ([" ".join(document.words[m.start : m.end]).lower() for m in c.mentions], c.parts)
            for c in document.clusters
        }

    parts = {"a": (["the cook"], ()), "b": (["bo"], ())}
    assert entities(apart) == parts | {"both": (["they"], ("a", "b"))}
    assert entities(together) == parts | {"both": (["the cook and bo", "they"], ())}


def test_an_excerpt_keeps_all_of_a_groups_parts_or_none(read):
    document = read(SPLIT)
    whole, cut = (select_words(document, range(start, 12)) for start in (0, 2))
    assert (whole.clusters[-1].parts, cut.clusters[-1].parts) == (("1", "3"), ())


def test_ordinary_training_learns_parts_under_the_scheme_that_has_them(make_tiny, read):
    nlp, examples = make_tiny(scheme="things")
    example = make_example(nlp, read(SPLIT), raw=True)
    optimizer = Adam(0.005)
    for _ in range(60):
        nlp.update([example, examples[0]], sgd=optimizer)
    assert groups(nlp(example.text)) == {"They": ["A gull", "the pier"]}
    assert nlp.evaluate([example])["coref_parts_f"] == 1
    schemes = nlp.get_pipe("neural_coref").trained.schemes.known
    assert {name: s.parts for name, s in schemes.items()} == {"things": True, "ontonotes": False}


def test_fitting_parts_alone_changes_nothing_else(make_tiny, read):
    nlp, examples = make_tiny()
    component = nlp.get_pipe("neural_coref")
    ranker = get_head(component.model).ranker
    ranker.finder.min_mention_score = -torch.inf
    with pytest.raises(CorefError, match="no split antecedent"):
        fit_parts(component.trained, list(read_examples(component, examples)), n_epochs=1, seed=0)

    before = {name: tensor.clone() for name, tensor in ranker.state_dict().items()}
    readings = list(read_examples(component, [make_example(nlp, read(SPLIT), raw=True)]))
    fit_parts(component.trained, readings, n_epochs=2, seed=0)
    changed = {name for name, t in ranker.state_dict().items() if not torch.equal(t, before[name])}
    assert {name.partition(".")[0] for name in changed} == {"parts"}
