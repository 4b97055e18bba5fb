import gzip

import pytest

from spacy_coref import formats
from spacy_coref.document import CorefError

TEXT = "😀 Ann met Bo. They picked it up."
GROUP = '<t:Entity xmi:id="7"/><t:Entity xmi:id="8"/>'


def xmi(*elements):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<xmi:XMI xmlns:xmi="http://www.omg.org/XMI" xmlns:cas="http:///uima/cas.ecore" xmlns:t="http:///t">
{"".join(elements)}<cas:Sofa xmi:id="1" sofaID="_InitialView" sofaString="{TEXT}"/></xmi:XMI>"""


def span(kind, id_, words, features=""):
    start = TEXT.index(words) + 1  # for the emoji
    place = f'begin="{start}" end="{start + len(words)}"'
    return f'<t:{kind} xmi:id="{id_}" sofa="1" {place} {features}/>'


def test_a_chain_beside_another_layer(load, quoted):
    text = xmi(
        span("CoreferenceLink", 2, "Ann", 'next="3" referenceRelation="anaphoric"'),
        span("CoreferenceLink", 3, "They", 'next="4" referenceRelation="bridging"'),
        span("CoreferenceLink", 4, "it"),
        span("NamedEntity", 5, "Bo"),
        '<t:CoreferenceChain xmi:id="6" sofa="1" first="2"/>',
    )
    assert quoted(load("a.xmi", text)) == [["Ann", "They"], ["it"]]


def test_relations(load, quoted):
    spans = [span("Entity", n, word) for n, word in enumerate(["Ann", "Bo", "They"], 2)]
    relation = span(
        "Relation", 5, "Ann", 'Governor="4" Dependent="2" label="coref" note="not sure"'
    )
    assert quoted(load("a.xmi", xmi(*spans, relation))) == [["Ann", "They"], ["Bo"]]
    with pytest.raises(CorefError, match="nothing links the spans of Entity"):
        load("a.xmi", xmi(*spans))


FIRST = [
    span("Mention", 2, "Ann", 'Entity="7"'),
    span("Mention", 3, "They", 'Entity="9"'),
    span("Mention", 4, "picked", 'Entity="8" Discontinuous="5"'),
    span("DetachedMentionPart", 5, "up"),
    '<t:EntityGroup xmi:id="9" Members="10"/><cas:FSArray xmi:id="10" elements="7 8"/>',
]
SECOND = [
    *(span("MentionSurface", n, w) for n, w in enumerate(["Ann", "They", "picked", "up"], 2)),
    '<t:Mention xmi:id="12" Entity="7" Surface="2"/>',
    '<t:Mention xmi:id="13" Entity="9" Surface="3"/>',
    '<t:Mention xmi:id="14" Entity="8" Surface="4 5"/><t:Entity xmi:id="9" Members="7 8"/>',
]


@pytest.mark.parametrize("elements", [FIRST, SECOND])
def test_both_versions_of_corefannotator(tmp_path, quoted, elements):
    (tmp_path / "act.xmi.gz").write_bytes(gzip.compress(xmi(GROUP, *elements).encode()))
    (document,) = formats.read(tmp_path)
    ann, they, picked = document.clusters
    assert (document.name, quoted(document)) == ("act", [["Ann"], ["They"], ["picked it up"]])
    assert (they.parts, picked.mentions[0].gaps) == ((ann.id, picked.id), (7,))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (xmi()[:-5], "damaged .*line 3"),
        ("<a/>", "'_InitialView' is missing"),
        (xmi(span("Link", 2, "Ann", 'next="9"')), "'9' is missing"),
        (xmi('<t:Link xmi:id="2" begin="3" end="99"/>'), "the Link 2 lies outside the text"),
    ],
)
def test_bad_files(load, text, message):
    with pytest.raises(CorefError, match=message):
        load("bad.xmi", text)
