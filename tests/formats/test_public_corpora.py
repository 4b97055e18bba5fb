"""Public corpora load with as many mentions as a plain search of their files finds."""

import re
from pathlib import Path

import pytest

from spacy_coref import formats
from spacy_coref.formats.gap import read_gap
from spacy_coref.formats.winobias import read_winobias

CORPORA = Path(__file__).parents[3] / "shared" / "corpora"
pytestmark = pytest.mark.skipif(not CORPORA.is_dir(), reason="no corpora in ../shared/corpora")


def count_conll(text):
    return sum(line.split("\t")[-1].count("(") for line in text.splitlines() if "\t" in line)


def count_conllu(text):
    entities = "".join(re.findall(r"[\t|]Entity=([^|\n]*)", text))
    return entities.count("(") - len(re.findall(r"\(\w+\[(?!1/)\d+/", entities))


def count_brat(text):
    return len(re.findall(r"^T\d+\t", text, re.MULTILINE))


@pytest.mark.parametrize(
    ("pattern", "count"),
    [
        ("litbank/coref/conll/*.conll", count_conll),
        ("openboek/**/*.conll", count_conll),
        ("winobias/**/*_conll", count_conll),
        ("gum/dep/*.conllu", count_conllu),
        ("gum/coref/**/*.conllu", count_conllu),
        ("corefud-samples/*/*.conllu", count_conllu),
        ("brat-samples/*.ann", count_brat),
        ("narc/**/ap_20090827-3236180.ann", count_brat),  # a quote runs over two lines
        ("fr-litbank/**/Le_ventre_de_Paris.ann", count_brat),  # a quote lacks its line breaks
    ],
)
def test_every_mention_is_read(pattern, count):
    paths = sorted(CORPORA.glob(pattern))
    assert paths
    for path in paths:
        clusters = (cluster for document in formats.read(path) for cluster in document.clusters)
        assert sum(len(c.mentions) for c in clusters) == count(path.read_text("utf-8")), path


def test_gap_and_winobias_are_read():
    genders = [example.gender for example in read_gap(CORPORA / "gap/gap-validation.tsv")]
    assert (genders.count("masculine"), genders.count("feminine")) == (227, 227)
    files = CORPORA.glob("winobias/WinoBias/wino/data/*.dev")
    assert [len(list(read_winobias(file))) for file in files] == [396] * 4


def test_a_webanno_file_has_the_clusters_of_its_twin(spans):
    (tsv,) = formats.read(CORPORA / "annotation-samples/webanno/GUM_news_worship.tsv")
    (twin,) = formats.read(CORPORA / "gum/dep/GUM_news_worship.conllu")
    assert (tsv.name, tsv.words, spans(tsv)) == (twin.name, twin.words, spans(twin))


@pytest.mark.parametrize(
    ("name", "n_clusters", "n_mentions"),
    [
        ("inception/coref.tsv", 89, 651),
        ("inception/testStackedChain.tsv", 2, 6),
        ("inception/testStackedChain.xmi", 2, 6),
        ("corefannotator/Evander_Act1.xmi.gz", 66, 794),
    ],
)
def test_the_files_of_annotation_tools(name, n_clusters, n_mentions):
    (document,) = formats.read(CORPORA / "annotation-samples" / name)
    sizes = [len(cluster.mentions) for cluster in document.clusters]
    assert (len(sizes), sum(sizes)) == (n_clusters, n_mentions)
