from dataclasses import replace

import pytest

from spacy_coref.annotations.clusters import Identity, get_clusters
from spacy_coref.annotations.quotations import Prediction, StoredQuotation, set_prediction
from spacy_coref.display import render_html
from spacy_coref.lang.en.lexicon import LEXICON
from spacy_coref.text.quotations import find_quotations

SCENE = '"[I|1] am off to [Lisbon|3]," said [Ines|1].\n\n"Why?" asked [Omar|2].\n\n'
FILLER = "The rain went on and on over the hills.\n" * 200
HOSTILE = '"><img src=x onerror=alert(1)>'
SAYS = "[data-action=speech]"


@pytest.fixture(scope="module")
def book(marked):
    """As long as a novel. Ines and Omar speak in each of its 60 scenes."""
    doc = marked((SCENE + FILLER) * 60)
    ines, lisbon, omar = get_clusters(doc)
    omar = replace(omar, type="person", identity=Identity(None, HOSTILE))
    clusters = [replace(ines, type="person"), replace(lisbon, type="place"), omar]
    words = [token for token in doc if not token.is_space]
    found = enumerate(find_quotations(words, LEXICON))
    quotations = [StoredQuotation(own.tokens(words), 2 * (n % 2), 0.9) for n, own in found]
    set_prediction(doc, Prediction(clusters, quotations))
    return doc.text, render_html(doc)


def test_each_quotation_shows_its_speaker_and_the_text_is_unchanged(show, book):
    page = show(book[1])
    script = "label => getComputedStyle(label, '::before').content"
    assert page.locator(".speaker").first.evaluate(script) == '"Ines"'
    assert page.locator(".speaker").nth(1).get_attribute("data-name") == HOSTILE
    assert page.locator("img").count() == 0
    assert page.text_content(".text") == book[0]


def test_all_that_one_character_says_is_lit_and_stepped_through(show, book):
    page = show(book[1])
    page.click(".entity >> text=Ines")
    page.click(SAYS)
    assert page.locator(".lit.quote").all_text_contents() == ['"I am off to Lisbon,"'] * 60
    assert page.locator(".lit.mention").count() == 0
    page.keyboard.press("ArrowLeft")
    assert page.text_content(".counter") == "60 of 60"
    assert "last quotation. Said by Ines (1). Probability 0.90." in page.text_content(".note")
    page.keyboard.press("s")
    assert page.text_content(".counter") == "119 of 120"
    page.locator(".speaker").last.click()
    assert page.locator(".lit.quote").all_text_contents() == ['"Why?"'] * 60
    page.click(".entity >> text=Lisbon")
    assert page.get_attribute(SAYS, "aria-disabled") == "true"


def test_the_list_is_filtered_by_type(show, book):
    page = show(book[1])
    page.select_option(".entities select", "place")
    assert page.locator(".entity:visible .name").all_text_contents() == ["Lisbon"]
    page.select_option(".entities select", "")
    assert page.locator(".entity:visible").count() == 3
