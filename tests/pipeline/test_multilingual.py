"""The shipped multilingual model on real texts. Its base encoder is downloaded on first use."""

import functools

import pytest
import spacy
from typer.testing import CliRunner

from spacy_coref import batch
from spacy_coref.cli import app
from spacy_coref.models.span_ranker import get_encoder


@functools.cache
def pipeline(lang):
    """All share one copy of the weights."""
    nlp = spacy.blank(lang)
    component = nlp.add_pipe("neural_coref")
    if lang != "fr":
        component.model.hold(pipeline("fr").get_pipe("neural_coref").trained)
    return nlp


@pytest.mark.parametrize(
    ("lang", "pretrained", "chosen"),
    [
        ("en", "auto", "en_coref_base"),
        ("fr", "auto", "xx_coref_base"),
        ("xx", "auto", "xx_coref_base"),
        ("fr", "en_coref_fast", "en_coref_fast"),
        ("fr", None, None),
    ],
)
def test_auto_chooses_by_the_pipelines_language(lang, pretrained, chosen):
    component = spacy.blank(lang).add_pipe("neural_coref", config={"pretrained": pretrained})
    assert component.settings.pretrained == chosen


@pytest.mark.parametrize(
    ("name", "lang", "encoder"),
    [(None, None, "/roberta"), ("auto", "en", "/roberta"), (None, "de", "/xlm-roberta")],
)
def test_a_job_chooses_by_its_language(name, lang, encoder):
    nlp = batch.Model(name, lang=lang).nlp
    assert nlp.lang == (lang or "en")
    assert encoder in get_encoder(nlp.get_pipe("neural_coref").trained.model).source


@pytest.mark.filterwarnings("error:The model")
@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("fr", "Inès a acheté une lampe. Elle la répare.", [["Inès", "Elle"], ["une lampe", "la"]]),
        ("de", "Ute kaufte einen Tisch. Sie mag ihn.", [["Ute", "Sie"], ["einen Tisch", "ihn"]]),
        (
            "nl",
            "Geertje kocht een fiets. Zij poetste hem.",
            [["Geertje", "Zij"], ["een fiets", "hem"]],
        ),
        ("nb", "Kari solgte bilen. Hun savner den.", [["Kari", "Hun"], ["bilen", "den"]]),
        ("es", "Pablo vendió la casa. Él la extraña.", [["Pablo", "Él"], ["la casa", "la"]]),
        ("sv", "Erik köpte en bok. Han läste den.", [["Erik", "Han"], ["en bok", "den"]]),
    ],
)
def test_short_texts(linked, lang, text, expected):
    assert linked(pipeline(lang)(text)) == expected


@pytest.mark.parametrize(
    "text", ["李明买了一本书。他很喜欢它。" * 40, "田中さんは車を売った。彼は後悔した。"]
)
def test_text_without_spaces_gives_valid_spans(text):
    doc = pipeline("zh")(text)
    mentions = [mention for cluster in doc._.coref.clusters for mention in cluster]
    assert mentions
    assert all(0 < len(m) <= 30 and text[m.start_char : m.end_char] == m.text for m in mentions)
    assert len(doc._.coref.resolve(brackets=True).text) >= len(text)


def test_each_corpus_has_its_scheme():
    schemes = pipeline("fr").get_pipe("neural_coref").trained.schemes
    singletons = {name for name, scheme in schemes.known.items() if scheme.singletons}
    assert not schemes.get(None).parts
    assert singletons == {"gum", "litbank", "narc", "openboek"}
    assert schemes.known.keys() - singletons == {
        "ontonotes",
        "craft",
        "gerdracor",
        "ancora",
        "rucor",
    }


def test_evaluate_takes_a_language(tmp_path):
    path = tmp_path / "cases.txt"
    path.write_text("[Luc|1] a lavé [le vélo|2], puis [il|1] [l'|2]a rangé.", encoding="utf-8")
    done = CliRunner().invoke(app, ["evaluate", "auto", str(path), "--lang", "fr", "--json"])
    assert '"right": 1' in done.stdout
