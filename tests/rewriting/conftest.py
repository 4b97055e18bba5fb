import re
from collections import defaultdict

import pytest
import spacy

from spacy_coref.view import CorefView


@pytest.fixture(scope="session")
def blank():
    return spacy.blank("en")


@pytest.fixture(scope="session")
def tagging():
    pytest.importorskip("en_core_web_sm", reason="en_core_web_sm is not installed")
    return spacy.load("en_core_web_sm")


@pytest.fixture(scope="session")
def marked(blank):
    """Make a Doc from text whose mentions are marked with their cluster: "[1 Ines] sat"."""

    def make(markup, nlp=blank):
        text, opened, clusters = "", [], defaultdict(list)
        for piece in re.split(r"(\[\d |\])", markup):
            if piece == "]" and opened:
                number, start = opened.pop()
                clusters[number].append((start, len(text)))
            elif re.fullmatch(r"\[\d ", piece):
                opened.append((piece[1], len(text)))
            else:
                text += piece
        doc = nlp(text)
        for number, mentions in clusters.items():
            spans = [doc.char_span(*pair, alignment_mode="expand") for pair in sorted(mentions)]
            doc.spans[f"coref_clusters_{number}"] = spans
        return doc

    return make


@pytest.fixture(scope="session")
def resolve(marked, blank):
    return lambda markup, nlp=blank, **options: (
        CorefView(marked(markup, nlp)).resolve(**options).text
    )
