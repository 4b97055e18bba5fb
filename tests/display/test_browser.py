import pytest

from spacy_coref.annotations.clusters import Link, StoredCluster, set_clusters
from spacy_coref.annotations.context import DocInfo, set_info
from spacy_coref.display import render_html

STORY = "[Omar|1] rang [[his|1] sister|2].\n\n  [She|2] laughed at [him|1]. [They|3] met."


@pytest.fixture
def story(marked):
    return marked(STORY, parts={3: [1, 2]})


def texts(scope, selector):
    return scope.locator(selector).all_text_contents()


def lit(scope):
    return texts(scope, ".mention.lit")


def labels(page):
    script = "all => all.map(mention => getComputedStyle(mention, '::after').content)"
    return [label.strip('"') for label in page.locator(".mention").evaluate_all(script)]


def test_the_page_has_the_exact_text_nested_mentions_and_the_entities(show, story):
    page = show(render_html(story))
    assert texts(page, ".text") == [story.text]
    assert texts(page, ".mention .mention") == ["his"]
    assert texts(page, ".entity .name") == ["Omar", "his sister", "They"]
    assert texts(page, ".entity .count") == ["3", "2", "1"]


def test_entities_and_lighting_do_not_rely_on_colour(show, story):
    page = show(render_html(story))
    assert labels(page) == ["1", "2", "1", "2", "1", "3"]
    page.hover(".mention >> text=She")
    script = "all => all.map(mention => getComputedStyle(mention).outlineStyle === 'solid')"
    assert page.locator(".mention").evaluate_all(script) == [False, True, False, True, False, False]


def test_hover_lights_the_innermost_entity_until_the_pointer_leaves(show, story):
    page = show(render_html(story))
    page.hover(".mention .mention")
    assert lit(page) == ["Omar", "his", "him"]
    page.hover(".summary")
    assert lit(page) == []


def test_a_click_keeps_an_entity_lit_until_a_second_click(show, story):
    page = show(render_html(story))
    for expected in (["his sister", "She"], []):
        page.click(".entity >> text=his sister")
        page.hover(".summary")
        assert lit(page) == expected


def test_the_keyboard_reaches_entities_and_steps_through_mentions(show, story):
    page = show(render_html(story))
    page.keyboard.press("Tab")
    assert lit(page) == ["Omar", "his", "him"]
    page.focus(".mention >> text=She")
    assert lit(page) == ["his sister", "She"]
    page.keyboard.press("ArrowRight")
    assert texts(page, ":focus") == ["his sister"]
    assert texts(page, ".current") == ["his sister · 1 of 2"]
    page.keyboard.press("Escape")
    assert lit(page) == []


def test_a_split_antecedent_names_and_outlines_its_parts(show, story):
    page = show(render_html(story))
    assert texts(page, ".parts") == ["= Omar (1) + his sister (2)"]
    page.hover(".mention >> text=They")
    assert texts(page, ".mention.part") == ["Omar", "his sister", "his", "She", "him"]


def test_crossing_mentions_and_probabilities(show, marked):
    doc = marked("a b c d")
    linked = StoredCluster([(1, 3), (3, 4)], links=[None, Link(0, 0.875)])
    set_clusters(doc, [StoredCluster([(0, 2)]), linked])
    page = show(render_html(doc))
    page.hover("[title='Link probability 0.88']")
    assert lit(page) == ["b", " c", "d"]
    assert texts(page, ".current") == ["b c · 2 mentions"]


@pytest.mark.parametrize("fragment", [False, True])
def test_markup_in_a_text_or_a_name_stays_text(show, marked, fragment):
    markup = '</title></script><script>window.ran = 1</script> <b id="x"> &amp; {{ 7 * 7 }} <!--'
    doc = marked(f"[{markup}|1] and [it|2] {markup}", parts={2: [1]})
    set_info(doc, DocInfo(name=markup))
    page = show(render_html(doc, fragment=fragment))
    assert page.evaluate("window.ran") is None
    assert page.locator("#x").count() == 0
    assert texts(page, ".text") == [doc.text]
    assert texts(page, "h1") == texts(page, ".name")[:1] == texts(page, "bdi") == [markup]


def test_fragments_added_to_a_notebook_keep_to_themselves(show, story):
    page = show("<!DOCTYPE html><meta charset=utf-8><p class='text mention'>A cell</p>")
    add = "html => document.body.append(document.createRange().createContextualFragment(html))"
    for _ in range(2):
        page.evaluate(add, render_html(story, fragment=True))
    first, second = page.locator(".spacy-coref").all()
    second.locator(".mention >> text=She").click()
    page.hover("p")
    assert (lit(first), lit(second)) == ([], ["his sister", "She"])
    assert page.locator("p").evaluate("p => getComputedStyle(p).borderStyle") == "none"


def test_a_page_that_is_written_over_another_still_works(show, story):
    page = show(render_html(story))
    page.set_content(render_html(story))
    page.hover(".mention >> text=She")
    assert lit(page) == ["his sister", "She"]


def test_differences_are_labelled_and_counted(show, marked):
    doc = marked("[Ines|1] told Ada that [she|1] and [her|1] dog liked [rain|1] and [Ines|1].")
    gold = marked("[Ines|1] told [Ada|2] that [she|1] and [her|2] dog liked rain and [Ines|1].")
    page = show(render_html(doc, gold=gold))
    assert labels(page) == ["1", "−2", "1", "1≠2", "+1", "1"]
    legend = ["3 correct", "≠ 1 in the wrong entity", "+ 1 not in gold", "− 1 missed"]
    assert texts(page, ".key") == legend


def test_in_a_long_text_the_strip_shows_and_reaches_each_appearance(show, marked):
    filler = "The rain went on and on over the hills.\n" * 1000
    crowd = " ".join(f"[Guest{number}|{number}]" for number in range(2, 20))
    page = show(render_html(marked(f"[Ines|1] left.\n{filler}{crowd}\n{filler}[She|1] came.")))
    assert page.locator(".entity path").first.get_attribute("d") == "M0.5 10v-10M99.5 10v-10"

    page.click(".entity >> text=Ines")
    strip = page.locator(".status .strip")
    strip.click(position={"x": strip.bounding_box()["width"] * 0.9, "y": 5})
    assert texts(page, ".here") == ["She"]
    assert 0 < page.locator(".here").bounding_box()["y"] < 700
    # The middle of the text has not been laid out, which is what keeps a book quick.
    is_laid_out = "mention => mention.checkVisibility({contentVisibilityAuto: true})"
    assert not page.locator(".mention >> text=Guest19").evaluate(is_laid_out)

    page.fill("input", "guest19")
    assert texts(page, ".entity:visible .name") == ["Guest19"]


@pytest.mark.parametrize("text", ["", " ", "Rain"])
def test_a_text_without_clusters(show, marked, text):
    page = show(render_html(marked(text)))
    page.hover(".summary")
    assert texts(page, ".text") == [text]
    assert "0 entities, 0 mentions" in page.inner_text(".summary")
