from pathlib import Path

import pytest

from spacy_coref.document import CorefError
from spacy_coref.formats.craft import article_ids, read_craft
from spacy_coref.formats.spacing import text_of

CRAFT = Path(__file__).parents[3] / "shared/corpora/craft"
TEXT = "β-actin (Actb)\n\nIt is low in old and young mice. Old mice died."
ANNOTATIONS = {
    "chain1": ["β-actin"],
    "apposition": ["β-actin"],
    "actin": ["β-actin"],
    "actb": ["Actb"],
    "it": ["It"],
    "chain2": ["old", "mice"],
    "old": ["mice", "old"],
    "again": ["Old mice"],
    "alone": ["young mice"],
}
TRIPLES = [
    ("apposition", "APPOS Head", "actin"),
    ("apposition", "APPOS Attributes", "actb"),
    ("chain1", "Coreferring strings", "apposition"),
    ("chain1", "Coreferring strings", "actin"),
    ("chain1", "Coreferring strings", "it"),
    ("chain2", "Coreferring strings", "old"),
    ("chain2", "Coreferring strings", "again"),
]


@pytest.fixture
def corpus(save, tmp_path):
    def span(text):
        return (
            f'<span start="{TEXT.index(text)}" end="{TEXT.index(text) + len(text)}">{text}</span>'
        )

    elements = [
        f'<annotation id="{name}">{"".join(map(span, texts))}</annotation>'
        f'<vertex id="node_{name}" annotation="{name}"/>'
        for name, texts in ANNOTATIONS.items()
    ]
    elements += [
        f'<triple subject="node_{s}" property="{p}" object="node_{o}"/>' for s, p, o in TRIPLES
    ]
    save("coreference-annotation/knowtator-2/7.xml", f"<document>{''.join(elements)}</document>")
    save("articles/txt/7.txt", TEXT)
    save("articles/ids/craft-ids-dev.txt", "7\n")
    return tmp_path


def test_identity_chains_are_read_with_their_gaps(corpus, quoted):
    (document,) = (read_craft(corpus, article) for article in article_ids(corpus, "dev"))
    assert (document.name, text_of(document), document.scheme) == ("7", TEXT, "craft")
    assert quoted(document) == [["β - actin", "It"], ["old and young mice", "Old mice"]]
    assert [document.words[i] for i in document.clusters[1].mentions[0].gaps] == ["and", "young"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("articles/txt/7.txt", f"Title {TEXT}", "is not at characters 0 to 7"),
        ("coreference-annotation/knowtator-2/7.xml", "<document>", "no element found"),
    ],
)
def test_a_changed_file_is_refused(corpus, save, name, content, cause):
    save(name, content)
    with pytest.raises(CorefError, match=cause):
        read_craft(corpus, "7")


@pytest.mark.skipif(not CRAFT.is_dir(), reason="no CRAFT in ../shared/corpora")
def test_a_published_article_has_the_chains_that_a_plain_search_finds():
    article = article_ids(CRAFT, "dev")[0]
    xml = (CRAFT / f"coreference-annotation/knowtator-2/{article}.xml").read_text("utf-8")
    clusters = read_craft(CRAFT, article).clusters
    assert len(clusters) == xml.count('<class id="IDENTITY chain"') > 0
    assert sum(len(c.mentions) for c in clusters) == xml.count('"Coreferring strings"')
