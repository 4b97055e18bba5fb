import pytest

from spacy_coref.annotations.clusters import Link, StoredCluster, set_clusters
from spacy_coref.annotations.context import DocInfo, set_info
from spacy_coref.display import render_html
from spacy_coref.display.page import render_figure, render_page

STORY = "[Omar|1] rang [[his|1] sister|2].\n\n  [She|2] laughed at [him|1]. [They|3] met."
FILLER = "The rain went on and on over the hills.\n" * 300
GUESTS = " ".join(f"[Guest{number}|{number}]" for number in range(3, 120))
PHONE = 360
NEXT = "[data-action=next]"


@pytest.fixture
def story(marked):
    return marked(STORY, parts={3: [1, 2]})


@pytest.fixture(scope="module")
def book(marked):
    """Ines (1) and Ada (2) come four times each, several screens apart."""
    scenes = ["[Ines|1] met [Ada|2].", "[She|1] saw [her|2].", GUESTS, "[I|1] like [you|2]."]
    return marked(f"\n{FILLER}".join([*scenes, "[Lind|1] and [Osei|2] left."]))


def texts(scope, selector):
    return scope.locator(selector).all_text_contents()


def lit(scope):
    return texts(scope, ".mention.lit")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def current(page):
    return page.text_content(".document:not([hidden]) .current").strip()


def settle(page):
    """Waits until the browser has drawn, and has told the page what is now under the pointer."""
    page.evaluate(
        "async () => { for (let n = 0; n < 4; n++) await new Promise(requestAnimationFrame) }"
    )


def is_in_sight(page, selector):
    settle(page)
    script = """element => {
        const {x, y, width, height} = element.getClientRects()[0];
        return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }"""
    return page.locator(selector).evaluate(script)


def click_in_place(page, box):
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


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


def test_a_picked_entity_stays_lit_whatever_comes_under_the_pointer(show, marked):
    page = show(render_html(marked("[Ines|1]\n" + "[Ines|2]\n" * 60 + "[She|1]")))
    page.locator(".mention").first.click()
    page.mouse.wheel(0, 300)
    page.wait_for_function("scrollY === 300")
    settle(page)
    assert (lit(page), texts(page, ".tinted")) == (["Ines", "She"], [])
    page.locator(".mention").nth(15).hover()
    assert (lit(page), current(page)) == (["Ines", "She"], "Ines 1 of 2")
    assert page.locator(".mention.tinted").count() == 60


def test_the_list_stays_under_the_pointer_when_a_click_scrolls_the_text(show, book):
    page = show(render_html(book))
    row = page.locator(".entity[data-trail='4']")
    before = row.bounding_box()
    click_in_place(page, before)
    assert is_in_sight(page, ".here")
    assert (row.bounding_box(), lit(page)) == (before, ["Guest4"])


@pytest.mark.parametrize("width", [1100, PHONE])
@pytest.mark.parametrize("fragment", [False, True])
def test_the_next_button_is_large_and_stays_under_the_pointer(show, book, width, fragment):
    html = render_html(book, fragment=fragment)
    cells = (
        "<!DOCTYPE html><meta charset=utf-8><p style='height: 90px'></p>{}<p style='height: 200vh'>"
    )
    page = show(cells.format(html) if fragment else html, width=width)
    page.click(".mention >> text=Ines")
    box = page.locator(NEXT).bounding_box()
    assert min(box["width"], box["height"]) >= 44
    for expected in ["She", "I", "Lind", "Ines"]:
        click_in_place(page, box)
        assert is_in_sight(page, ".here")
        assert (texts(page, ".here"), page.locator(NEXT).bounding_box()) == ([expected], box)


@pytest.mark.parametrize("clicked", [NEXT, ".summary", ".block", ".toolbar .strip", "html"])
def test_the_keys_work_after_a_click_anywhere(show, story, clicked):
    page = show(render_html(story), width=1400)
    page.click(".mention >> text=Omar")
    page.click(clicked, position={"x": 2, "y": 2})
    before = texts(page, ".here")
    press(page, "ArrowRight")
    assert (before, texts(page, ".here")) in [(["Omar"], ["his"]), (["his"], ["him"])]
    press(page, "Escape")
    assert lit(page) == []


def test_a_step_to_the_last_line_on_the_screen_shows_what_follows(show, marked):
    page = show(render_html(marked("[Ines|1]" + "\n" * 15 + f"[She|1] left.\n{FILLER}")))
    last_line = page.locator(".mention >> text=She")
    height = int(last_line.bounding_box()["y"]) + 40
    page.set_viewport_size({"width": 1100, "height": height})
    page.click(".entity")
    press(page, "ArrowRight")
    assert last_line.bounding_box()["y"] < 0.6 * height


def test_each_entity_keeps_its_place(show, book):
    page = show(render_html(book))
    page.click(".entity >> text=Ines")
    press(page, "ArrowRight", "ArrowRight")
    page.click(".entity >> text=Ada")
    assert current(page) == "Ada 1 of 4"
    page.click(".entity >> text=Ines")
    assert current(page) == "Ines 3 of 4"
    assert is_in_sight(page, ".here")


def test_going_round_the_end_is_announced(show, story):
    page = show(render_html(story))
    page.click(".mention >> text=him")
    for key, notices in [
        ("ArrowRight", ["Went round to the first mention."]),
        ("ArrowLeft", ["Went round to the last mention."]),
        ("ArrowLeft", []),
    ]:
        press(page, key)
        assert texts(page, ".note strong") == notices


def test_a_book_has_few_tab_stops_and_the_first_skips_to_the_text(show, book):
    page = show(render_html(book))
    press(page, "Tab")
    assert is_in_sight(page, ".skip:focus")
    press(page, *["Tab"] * 5)
    assert texts(page, ":focus .name") == ["Ines"]
    press(page, "ArrowDown", "Tab")
    assert page.locator(".text:focus").count() == 1
    press(page, "Shift+Tab", "Enter")
    assert current(page) == "Ada 1 of 4"
    page.focus(".skip")
    press(page, "Enter")
    assert texts(page, ":focus") == ["Ada"]


def test_the_keyboard_walks_along_all_mentions_until_one_is_picked(show, story):
    page = show(render_html(story))
    press(page, "Tab", "Enter", "ArrowRight", "ArrowRight")
    assert lit(page) == ["his sister", "She"]
    press(page, "Enter", "ArrowRight")
    assert (texts(page, ":focus"), current(page)) == (["She"], "his sister 2 of 2")
    press(page, "Escape", "ArrowRight")
    assert texts(page, ":focus") == ["him"]


def test_a_walk_starts_at_the_place_being_read(show, book):
    page = show(render_html(book))
    page.locator(".mention >> text=Lind").scroll_into_view_if_needed()
    press(page, "ArrowRight")
    assert texts(page, ".here") == ["Lind"]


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
    page.hover(".mention >> text=d")
    assert texts(page, ".note") == ["Refers to b c (2). Link probability 0.88."]
    assert lit(page) == ["b", " c", "d"]
    assert current(page) == "b c 2 mentions"
    page.click(".resumed")
    assert current(page) == "b c 1 of 2"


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
    page.click(".entity")
    assert texts(page, ".title") == texts(page, ".note .name") == [markup]


def test_fragments_added_to_a_notebook_keep_to_themselves(show, story):
    page = show("<!DOCTYPE html><meta charset=utf-8><p class='text mention'>A cell</p>")
    add = "html => document.body.append(document.createRange().createContextualFragment(html))"
    for _ in range(2):
        page.evaluate(add, render_html(story, fragment=True))
    first, second = page.locator(".spacy-coref-figure").all()
    second.locator(".mention >> text=She").click()
    page.hover("body > p")
    assert (lit(first), lit(second)) == ([], ["his sister", "She"])
    assert page.locator("body > p").evaluate("p => getComputedStyle(p).borderStyle") == "none"
    second.locator(".summary").click()
    press(page, "ArrowLeft")
    assert (texts(first, ".here"), texts(second, ".here")) == ([], ["his sister"])
    page.click("body > p")
    press(page, "Escape")
    assert lit(second) == ["his sister", "She"]


def test_a_page_that_is_written_over_another_still_works(show, story):
    page = show(render_html(story))
    page.set_content(render_html(story))
    page.hover(".mention >> text=She")
    assert lit(page) == ["his sister", "She"]


@pytest.fixture
def compared(marked):
    doc = marked(
        "[Ines|1] told Bo that [Ada|1] and [her|1] dog liked [rain|1], [she|1] said. [I|1]"
    )
    gold = marked(
        "[Ines|1] told [Bo|2] that [Ada|3] and [her|3] dog liked rain, [she|1] said. [I|1]"
    )
    return render_html(doc, gold=gold)


def test_differences_are_labelled_counted_and_explained(show, compared):
    page = show(compared)
    assert labels(page) == ["1", "−2", "1≠3", "1≠3", "+1", "1", "1"]
    legend = ["3 correct", "2 in the wrong entity", "1 not in gold", "1 missed"]
    assert texts(page, ".key .total") == legend
    for word, note in {
        "her": "Put with Ines (1), but the gold data has it with Ada (3).",
        "Bo": "Not found, but the gold data has it with Bo (2).",
        "rain": "Put with Ines (1), but it is no mention in the gold data.",
    }.items():
        page.hover(f".mention >> text={word}")
        assert texts(page, ".note") == [note]


def test_a_gold_entity_has_the_mentions_that_were_put_elsewhere(show, compared):
    page = show(compared)
    assert texts(page, ".entity[data-trail='3'] span") == ["3", "Ada", "gold only", "2"]
    page.click(".entity >> text=Ada")
    press(page, "ArrowRight")
    assert (lit(page), current(page)) == (["Ada", "her"], "Ada 2 of 2")


def test_the_legend_steps_through_one_kind_of_error(show, compared):
    page = show(compared)
    page.click(".key >> text=in the wrong entity")
    page.click(NEXT)
    assert (lit(page), current(page)) == (["Ada", "her"], "In the wrong entity 2 of 2")
    page.click(".key >> text=missed")
    assert (lit(page), texts(page, ".note strong")) == (["Bo"], [])


def test_in_a_long_text_the_strip_shows_and_reaches_each_appearance(show, book):
    page = show(render_html(book))
    bars = page.locator(".entity path").first.get_attribute("d")
    assert bars == "M0.5 10v-10M24.5 10v-10M75.5 10v-10M99.5 10v-10"
    page.click(".entity >> text=Ines")
    strip = page.locator(".toolbar .strip")
    strip.click(position={"x": strip.bounding_box()["width"] * 0.95, "y": 5})
    assert texts(page, ".here") == ["Lind"]
    assert is_in_sight(page, ".here")
    # The middle of the text has not been laid out, which is what keeps a book quick.
    is_laid_out = "mention => mention.checkVisibility({contentVisibilityAuto: true})"
    assert not page.locator(".mention >> text=Guest19").evaluate(is_laid_out)


def test_the_search_finds_names_as_typed_and_numbers(show, marked):
    page = show(render_html(marked(f"[O’Brien|1] met [Zoë  Lind–Osei|2]. {GUESTS}")))
    for typed, names, found in [
        ("o'brien", ["O’Brien"], "1 of 119 entities"),
        (" ZOE lind-osei", ["Zoë Lind–Osei"], "1 of 119 entities"),
        ("guest119", ["Guest119"], "1 of 119 entities"),
        ("nobody", [], "No entity has that name or number."),
        ("#2", ["Zoë Lind–Osei"], "1 of 119 entities"),
    ]:
        page.fill("input", typed)
        assert texts(page, ".entity:not([hidden]) .name") == names
        assert texts(page, ".found") == [found]
        assert not names or is_in_sight(page, ".entity:not([hidden])")
    page.fill("input", "1")
    press(page, "ArrowRight", "Enter")
    assert current(page) == "O’Brien 1 of 1"
    page.focus("input")
    press(page, "Escape")
    assert (page.locator(".entity[hidden]").count(), lit(page)) == (0, ["O’Brien"])


def test_on_a_phone_the_list_is_at_hand_and_the_counter_is_whole(show, marked):
    name = "the Right Honourable Lady Catherine de Bourgh of Rosings Park"
    page = show(render_html(marked(f"[{name}|1] {FILLER} [Ada|2] {'[she|1] ' * 999}")), width=PHONE)
    page.evaluate("scrollTo(0, 5000)")
    page.click("[data-action=list]")
    assert is_in_sight(page, ".entity[data-trail='1']")
    page.click(".entity")
    press(page, "ArrowLeft")
    assert is_in_sight(page, ".here")
    assert texts(page, ".counter") == ["1,000 of 1,000"]
    counter = page.locator(".counter")
    assert counter.evaluate("counter => counter.scrollWidth <= counter.clientWidth")
    assert is_in_sight(page, ".counter")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE


def test_hard_wrapped_lines_flow_and_the_text_is_kept(show, marked):
    line = "and the rain went on over the hills until [Ines|1] could not see the"
    doc = marked(f"{line}\n{line}\nroad.\n\nA verse\nor two")
    page = show(render_html(doc), width=PHONE)
    assert texts(page, ".text") == [doc.text]
    assert page.inner_text(".text") == doc.text.replace("\n", " ", 2)


def test_each_paragraph_and_name_runs_the_way_of_most_of_its_words(show, marked):
    page = show(render_html(marked("[שלום is a word|1] of greeting.\nOK, אמרה רות והלכה.")))
    script = "all => all.map(element => getComputedStyle(element).direction)"
    assert page.locator(".name, .block").evaluate_all(script) == ["ltr", "ltr", "rtl"]


def test_the_page_follows_a_dark_theme(show, story):
    page = show(render_html(story))
    script = "figure => [getComputedStyle(figure).color, getComputedStyle(figure).backgroundColor]"
    page.emulate_media(color_scheme="dark")
    assert page.locator("section").evaluate(script) == ["rgb(230, 230, 227)", "rgb(26, 28, 33)"]


@pytest.fixture
def shelf(marked, story, book):
    docs = {"<i>book": book, "": marked("Rain"), "story": story}
    return render_page((render_figure(doc, name=name) for name, doc in docs.items()), title="All")


def test_many_documents_have_a_menu_and_each_keeps_its_place(show, shelf):
    page = show(shelf)
    assert texts(page, "option") == [
        "<i>book (119 entities, 125 mentions)",
        "Document 2 (0 entities, 0 mentions)",
        "story (3 entities, 6 mentions)",
    ]
    page.click(".mention >> text=Ines")
    press(page, "ArrowRight")
    box = page.get_by_label("Next document").bounding_box()
    for _ in range(3):
        click_in_place(page, box)
    assert (texts(page, "h1:visible"), texts(page, ".place")) == (["story"], ["3 of 3"])
    assert page.url.endswith("#3")
    press(page, "ArrowRight")
    assert current(page) == "Omar 1 of 3"
    page.select_option("select", index=0)
    assert current(page) == "Ines 2 of 4"
    assert is_in_sight(page, ".document:not([hidden]) .here")


@pytest.mark.parametrize(
    ("address", "shown"), [("#3", "story"), ("#9", "<i>book"), ("#:~:text=laughed", "story")]
)
def test_an_address_or_a_search_opens_its_document(show, shelf, address, shown):
    page = show(shelf, address=address)
    page.get_by_role("heading", name=shown).wait_for()
    assert texts(page, "h1:visible") == [shown]


def test_every_document_is_printed(show, shelf):
    page = show(shelf)
    page.emulate_media(media="print")
    assert texts(page, "h1:visible") == ["<i>book", "story"]


@pytest.mark.parametrize("text", ["", " ", "Rain"])
def test_a_text_without_clusters(show, marked, text):
    page = show(render_html(marked(text)))
    page.hover(".summary")
    assert texts(page, ".text") == [text]
    assert "0 entities, 0 mentions" in page.inner_text(".summary")
