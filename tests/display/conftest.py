import re
import shutil
from collections import defaultdict

import pytest
import spacy

from spacy_coref.annotations.clusters import StoredCluster, set_clusters

BROWSER_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="session")
def marked():
    """Makes a Doc from text such as `[[his|1] dog|2]`. `parts` maps an id to those of its parts."""
    nlp = spacy.blank("en")

    def make(markup, parts=None):
        text, starts, offsets = "", [], defaultdict(list)
        for piece in re.split(r"(\[|\|\d+\])", markup):
            if piece == "[":
                starts.append(len(text))
            elif re.fullmatch(r"\|\d+\]", piece):
                offsets[int(piece[1:-1])].append((starts.pop(), len(text)))
            else:
                text += piece
        doc = nlp(text)
        ids = list(offsets)
        clusters = []
        for id_, pairs in offsets.items():
            spans = [doc.char_span(*pair, alignment_mode="expand") for pair in pairs]
            positions = [ids.index(part) for part in (parts or {}).get(id_, ())]
            clusters.append(StoredCluster(sorted((s.start, s.end) for s in spans), parts=positions))
        set_clusters(doc, clusters)
        return doc

    return make


@pytest.fixture(scope="module")
def chromium():
    """One tab for all tests. Playwright runs an event loop, which must not outlive the module."""
    path = shutil.which("chromium")
    if path is None:
        pytest.skip("chromium is not on PATH")
    api = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    with api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=BROWSER_FLAGS)
        yield browser.new_page()
        browser.close()


@pytest.fixture
def show(chromium, tmp_path):
    """Opens HTML in the browser. A script error or a request for another file fails the test."""
    faults = []

    def on_error(error):
        faults.append(error)

    def on_request(request):
        if not request.url.startswith(tmp_path.as_uri()):
            faults.append(request.url)

    def open_page(html, *, width=1100, address=""):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.html"
        path.write_text(html, encoding="utf-8")
        chromium.mouse.move(0, 0)
        chromium.set_viewport_size({"width": width, "height": 700})
        chromium.emulate_media(media="screen", color_scheme="light")
        chromium.goto(path.as_uri() + address)
        return chromium

    chromium.on("pageerror", on_error)
    chromium.on("request", on_request)
    yield open_page
    chromium.remove_listener("pageerror", on_error)
    chromium.remove_listener("request", on_request)
    assert faults == []
