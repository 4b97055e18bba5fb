from dataclasses import replace

import pytest
import spacy
from thinc.api import Adam

from spacy_coref.annotations.docbin import read_docbin, write_docbin
from spacy_coref.document import Cluster, Mention
from spacy_coref.training.corpus import make_example
from spacy_coref.training.entity_types import fit_types
from spacy_coref.training.excerpts import select_words
from spacy_coref.training.parts import read_examples
from spacy_coref.view import CorefView

TEXT = "Ines sold the van. She missed it."


def with_types(document, *types):
    clusters = [
        replace(c, mentions=tuple(replace(m, attributes=(("etype", t),)) for m in c.mentions))
        for c, t in zip(document.clusters, types, strict=True)
    ]
    return replace(document, clusters=tuple(clusters))


def types_of(doc):
    return [cluster.type for cluster in CorefView(doc).clusters]


def test_types_are_learnt_under_one_scheme_and_given_under_all(make_tiny, tiny_corpus, tmp_path):
    nlp, examples = make_tiny()
    typed = with_types(tiny_corpus[0], "person", "object")
    examples[0] = make_example(nlp, typed, raw=True)
    examples.append(make_example(nlp, replace(tiny_corpus[0], scheme="things"), raw=True))
    optimizer = Adam(0.005)
    for _ in range(60):
        nlp.update([examples[0], examples[-1]], sgd=optimizer)
    nlp.to_disk(tmp_path)
    for scheme in ("ontonotes", "things"):
        doc = spacy.load(tmp_path, config={"components.neural_coref.scheme": scheme})(TEXT)
        assert types_of(doc) == ["person", "object"]
        assert [e["type"] for e in doc._.coref.to_json()["entities"]] == ["person", "object"]


def test_fitting_types_alone_changes_nothing_else(saved_tiny, tiny_corpus):
    nlp = spacy.blank("en")
    component = nlp.add_pipe("neural_coref", config={"pretrained": str(saved_tiny)})
    before = nlp(TEXT)

    def fit(document):
        example = make_example(nlp, document, raw=True)
        fit_types(component.trained, list(read_examples(component, [example])))
        return nlp(TEXT)

    assert types_of(fit(tiny_corpus[0])) == [None, None]
    after = fit(with_types(tiny_corpus[0], "animal", "plant"))
    assert types_of(after) == ["animal", "plant"]
    first, last = ([c.probabilities for c in doc._.coref.clusters] for doc in (before, after))
    assert first == last


def test_a_model_that_has_seen_no_types_gives_none(overfitted):
    assert types_of(overfitted(TEXT)) == [None, None]


def test_a_docbin_and_an_excerpt_keep_known_types_and_count_the_rest(tiny_corpus, tmp_path):
    losses = write_docbin([with_types(tiny_corpus[0], "person", "VEH")], tmp_path / "a.spacy")
    [document] = read_docbin(tmp_path / "a.spacy")
    assert losses == {"mention attributes": 2}
    for own in (document, select_words(document, range(5))):
        assert [cluster.type for cluster in own.clusters] == ["person", None]


def test_a_cluster_has_the_type_of_most_of_its_mentions():
    types = ["person", "place", "place", "", "", ""]
    mentions = (Mention(i, i + 1, attributes=(("etype", t),)) for i, t in enumerate(types))
    assert Cluster("1", tuple(mentions)).type == "place"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ines they She her herself", {"she": 3, "they": 1}),
        ("I me My", {"i": 3}),
        ("US it", {"it": 1}),
        ("Ines Lind", {}),
    ],
)
def test_pronouns_are_counted_by_set_with_the_commonest_first(text, expected):
    doc = spacy.blank("en")(text)
    doc.spans["coref_clusters_1"] = [doc[i : i + 1] for i in range(len(doc))]
    view = CorefView(doc)
    assert list(view.clusters[0].pronouns.items()) == list(expected.items())
    assert view.to_json()["entities"][0]["pronouns"] == expected
