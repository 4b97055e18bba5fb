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
    path = shutil.which("chromium")
    if path is None:
        pytest.skip("chromium is not on PATH")
    api = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    with api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=BROWSER_FLAGS)
        yield browser.new_page(viewport={"width": 1100, "height": 700})
        browser.close()


@pytest.fixture
def show(chromium, tmp_path):
    """Opens HTML in the browser. A script error or a request for another file fails the test."""
    path = tmp_path / "page.html"
    faults = []

    def on_error(error):
        faults.append(error)

    def on_request(request):
        if request.url != path.as_uri():
            faults.append(request.url)

    def open_page(html):
        path.write_text(html, encoding="utf-8")
        chromium.mouse.move(0, 0)
        chromium.goto(path.as_uri())
        return chromium

    chromium.on("pageerror", on_error)
    chromium.on("request", on_request)
    yield open_page
    chromium.remove_listener("pageerror", on_error)
    chromium.remove_listener("request", on_request)
    assert faults == []
