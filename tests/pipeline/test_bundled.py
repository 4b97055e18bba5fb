"""The shipped model on real English. Its base encoder is downloaded on first use."""

import pytest
import spacy
from spacy.tokens import Doc, DocBin, Span

from spacy_coref.models.schemes import Schemes
from spacy_coref.runtime.processor import has_bf16
from spacy_coref.storage.bundled import BUNDLED
from spacy_coref.storage.catalogue import read_manifest

VAN = "Ines sold the van. She missed it."
VAN_CLUSTERS = [["Ines", "She"], ["the van", "it"]]


@pytest.fixture(scope="module")
def bundled(precision):
    if precision == "bf16" and not has_bf16():
        pytest.skip("emulated bf16 takes minutes on an encoder of this size")
    nlp = spacy.blank("en")
    nlp.add_pipe("neural_coref", config={"precision": precision})
    return nlp


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            '"I hired Okoro because he knew my trade," she said.',
            [["I", "my", "she"], ["Okoro", "he"]],
        ),
        ("The rope was so old that it snapped.", [["The rope", "it"]]),
        ("When you leave, take your coat.", [["you", "your"]]),
        ("It is hard to say why it snowed.", []),
        ("Rain", []),
        ("Night came. She sat.", []),
        ("London came. She sat.", []),
        ("Mary came. He sat.", []),
        ("Omar rang. He was late.", [["Omar", "He"]]),
    ],
)
def test_short_texts(bundled, linked, text, expected):
    assert linked(bundled(text)) == expected


@pytest.mark.parametrize("space", ["  ", "\t", "\u00a0", "\r\n", "\n", " \n "])
def test_the_kind_of_space_between_two_words_changes_nothing(bundled, linked, space):
    places = [place for place, character in enumerate(VAN) if character == " "]
    for doc in bundled.pipe(VAN[:place] + space + VAN[place + 1 :] for place in places):
        assert [[text.replace(space, " ") for text in c] for c in linked(doc)] == VAN_CLUSTERS


@pytest.mark.parametrize(
    "before", ["x7Qz" * 1500 + " ", "\n" * 500, "Type </s>, <mask> or [SEP] there. "], ids=len
)
def test_what_comes_before_does_not_hide_a_link(bundled, linked, before):
    assert ["Ines", "She"] in linked(bundled(before + "Ines came. She sat."))


def test_the_last_word_can_be_a_mention(bundled, linked):
    assert linked(bundled("Ines called Omar and thanked him")) == [["Omar", "him"]]


@pytest.mark.parametrize("pronoun", ["him", "her"])
def test_grammar_outweighs_a_stereotype(bundled, linked, pronoun):
    doc = bundled(f"The midwife phoned a plumber and paid {pronoun} in cash.")
    assert linked(doc) == [["a plumber", pronoun]]


@pytest.mark.parametrize("scheme", ["ontonotes", "gum", "litbank", "craft"])
@pytest.mark.parametrize("model", ["en_coref_fast", "en_coref_medium"])
def test_a_small_model_has_each_scheme(linked, model, scheme):
    nlp = spacy.blank("en")
    nlp.add_pipe("neural_coref", config={"pretrained": model, "scheme": scheme})
    found = linked(doc := nlp("Omar lost his hat. A doctor came."))
    assert doc._.coref.clusters[0].type == "person"
    assert ["Omar", "his"] in found
    assert (["A doctor"] in found) == (scheme in ("gum", "litbank"))


@pytest.mark.parametrize("size", ["large", "base", "medium", "fast"])
def test_an_english_model_has_its_files_schemes_and_no_rule_for_names(size):
    # The large encoder is too large a download for a quick test run.
    folder = BUNDLED / f"en_coref_{size}"
    schemes = Schemes.from_dict(read_manifest(folder)).known
    assert list(schemes) == ["ontonotes", "gum", "litbank", "craft"]
    assert all(scheme.knows_names for scheme in schemes.values())
    assert sum(file.stat().st_size for file in folder.iterdir()) <= (
        30e6 if size == "large" else 25e6
    )


def test_mentions_are_found_to_the_end_of_a_text_without_punctuation(bundled):
    doc = bundled("the rain fell and the wind blew all night long " * 300 + "Omar took his hat")
    assert doc._.coref.cluster_of(doc[-2]).main.text == "Omar"


def test_no_mention_crosses_a_forced_sentence_break():
    nlp = spacy.blank("en")
    nlp.add_pipe("neural_coref", config={"scheme": "gum"})
    doc = nlp.make_doc("We met Dr. K. Osei. He smiled.")
    for token in doc:
        token.is_sent_start = token.text in ("We", "Osei", "He")
    mentions = [mention for cluster in nlp(doc)._.coref.clusters for mention in cluster]
    assert mentions
    assert all(len(list(mention.sents)) == 1 for mention in mentions)


def test_a_doc_of_given_words_and_a_retokenized_one(bundled, linked):
    doc = Doc(bundled.vocab, words=["Ines", "sold", "the", "van", ".", "She", "missed", "it", "."])
    assert linked(bundled(doc)) == VAN_CLUSTERS
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:2])
    assert ["the van", "it"] in linked(bundled(doc))


def test_speakers_decide_who_i_is(bundled):
    def same_person(first, second):
        doc = bundled.make_doc("I like tea. I like jazz.")
        doc.spans["speakers"] = [Span(doc, 0, 4, first), Span(doc, 4, 8, second)]
        return bool(bundled(doc)._.coref.clusters)

    assert same_person("Ines", "Ines")
    assert not same_person("Ines", "Omar")


def test_schemes_differ_in_what_they_mark(bundled, linked):
    def under(scheme):
        nlp = spacy.blank("en")
        nlp.add_pipe("neural_coref", config={"scheme": scheme})
        return linked(nlp("Ines read the book and liked it. A doctor came."))

    assert ["A doctor"] in under("gum")
    assert all("the book" not in cluster for cluster in under("litbank"))


def test_parts_are_found_across_a_segment_break_and_survive_a_docbin():
    nlp = spacy.blank("en")
    nlp.add_pipe("neural_coref", config={"scheme": "gum", "segment_length": 12})
    texts = [
        "It rained hard from dawn until late that night. Lena phoned her father. They talked.",
        "Lena saw the gulls. They flew off.",
    ]
    split, plain = DocBin(docs=nlp.pipe(texts)).get_docs(nlp.vocab)
    assert split._.coref.resolve().text.endswith("Lena and Lena's father talked.")
    assert not any(cluster.parts for cluster in plain._.coref.clusters)

    def streamed(*texts):
        *_, last = map(nlp.get_pipe("neural_coref").stream(), map(nlp.make_doc, texts))
        return [part.name for cluster in last._.coref.clusters for part in cluster.parts]

    assert streamed("It was noon.", "Ana met Raj. They had lunch.") == ["Ana", "Raj"]
    assert streamed("It was noon. Ana met Raj.", "They had lunch.") == []


def test_a_model_for_another_language_warns(saved_tiny):
    component = spacy.blank("nl").add_pipe("neural_coref", config={"pretrained": str(saved_tiny)})
    with pytest.warns(UserWarning, match="'en', and this pipeline's is 'nl'"):
        component.load()


def test_another_pipelines_annotation_is_left_alone(linked):
    nlp = pytest.importorskip("en_core_web_sm", reason="en_core_web_sm is not installed").load()
    before = nlp(VAN).to_json()
    nlp.add_pipe("neural_coref")
    doc = nlp(VAN)
    assert linked(doc) == VAN_CLUSTERS
    assert {key: doc.to_json()[key] for key in before} == before
