import io

import pytest

from spacy_coref import formats
from spacy_coref.document import Cluster, CorefError, Document, Mention
from spacy_coref.formats.losses import Losses

TEXT = "Inés sold the\nvan.\nShe said she missed it."
SPANS = """\
T1\tPER 0 5\tInés\x20
T2\tVEH 10 13;14 17\tthe van
T3\tPER 19 22\tShe
T4\tPER 28 31\tshe
"""
RELATIONS = "R1\tCoreference Arg1:T3 Arg2:T1\t\nR2\tCoref Anaphor:T4 Antecedent:T3\n"
EXPECTED = [["Inés", "She", "she"], ["the van"]]


@pytest.fixture
def brat(save, load):
    def brat(annotations, text=TEXT, **options):
        save("a.txt", text)
        return load("a.ann", annotations, **options)

    return brat


@pytest.mark.parametrize("links", [RELATIONS, "*\tEquiv T1 T3 T4\n", "*\tX T4 T3\n*\tX T1 T3"])
def test_links_as_relations_or_as_sets(brat, quoted, links):
    document = brat(SPANS + links)
    assert quoted(document) == EXPECTED
    assert document.clusters[1].mentions[0].is_span  # its fragments only avoid a line break
    assert document.clusters[1].mentions[0].attributes == (("etype", "VEH"),)


@pytest.mark.parametrize("text", [TEXT, "\ufeff" + TEXT, TEXT.replace("\n", "\r\n")])
def test_files_that_were_saved_again_on_windows(brat, quoted, text):
    assert quoted(brat("\ufeff" + (SPANS + RELATIONS).replace("\n", "\r\n"), text)) == EXPECTED


@pytest.mark.parametrize("text", ["a\r\nInes", "\ufeffa Ines"])
def test_files_that_were_annotated_with_carriage_returns_or_a_mark(brat, quoted, text):
    assert quoted(brat("T1\tMention 3 7\tInes\n", text)) == [["Ines"]]


def test_other_annotation_links_nothing_and_is_counted(brat, quoted):
    others = "R3\tBridging_anaphora Arg1:T2 Arg2:T1\nA1\tOld T2\n#1\tAnnotatorNotes T1\thm\n"
    assert quoted(brat(SPANS + RELATIONS + others, losses=(losses := Losses()))) == EXPECTED
    assert +losses == {"Bridging_anaphora relations": 1, "brat events, attributes and notes": 2}


@pytest.mark.parametrize(
    ("annotations", "message"),
    [
        (SPANS.replace("19 22", "20 23"), r"a\.ann, line 3: T3 quotes 'She', but .* has 'he '"),
        (SPANS.replace("28 31", "90 93"), "line 4: T4 quotes 'she'"),
        (SPANS.replace("T4", "T1"), "line 4: the id T1 is used twice"),
        (SPANS + "R1\tCoref Arg1:T9 Arg2:T1", "line 5: the link names T9"),
        ("MENTION\tT1\t1\t2", "line 1: .* is not brat standoff"),
        (SPANS, "has no coreference annotation: no relation"),
        (SPANS + "R1\tOwns Arg1:T1 Arg2:T2", "no coreference annotation: its relations are Owns"),
    ],
)
def test_errors_name_the_annotation(brat, annotations, message):
    with pytest.raises(CorefError, match=message):
        brat(annotations)


def test_the_text_must_be_there(load):
    with pytest.raises(CorefError, match=r"Put a\.txt beside it"):
        load("a.ann", SPANS)


def test_a_document_of_singletons_may_be_part_of_a_corpus(save, tmp_path):
    for name, annotations in {"a": SPANS, "sub/b": SPANS + RELATIONS, "c": ""}.items():
        save(f"{name}.txt", TEXT)
        save(f"{name}.ann", annotations)
    sizes = {document.name: len(document.clusters) for document in formats.read(tmp_path)}
    assert sizes == {"a": 4, "c": 0, "sub/b": 2}


def test_names_stay_inside_the_folder_and_apart(tmp_path):
    clusters = (Cluster("1", (Mention(0, 1),)),)
    names = ["../up", "/root", "x", "X", "a.b", ""]
    documents = [Document(name, ("w",), clusters) for name in names]
    losses = formats.write(documents, tmp_path / "out", format="brat")
    assert list(tmp_path.iterdir()) == [tmp_path / "out"]
    assert len(list(formats.read(tmp_path / "out"))) == len(names)
    assert list(losses.values()) == [4]


def test_replacing_clusters_gives_annotations_of_the_same_text(brat, tmp_path, quoted):
    document = brat(SPANS + RELATIONS)
    formats.replace_clusters(tmp_path / "a.ann", [document], out := io.StringIO())
    assert quoted(brat(out.getvalue())) == EXPECTED


@pytest.mark.parametrize("in_quote", ["{}", " ", ""])
@pytest.mark.parametrize("line_break", ["\n", "\r", "\r\n", " \n\n"])
@pytest.mark.parametrize("rest", ["van", "A1 van", "* old van", "#van"])
def test_a_line_break_in_a_quote(brat, spans, in_quote, line_break, rest):
    text = f"the{line_break}{rest}: it"
    end = text.index(":")
    annotations = (
        f"T1\tVEH 0 {end}\tthe{in_quote.format(line_break)}{rest}\n"
        f"T2\tVEH {end + 2} {end + 4}\tit\n*\tCoref T1 T2\n"
    )
    document = brat(annotations, text)
    n = len(document.words)
    assert spans(document) == [[(0, n - 2), (n - 1, n)]]


def test_errors_after_a_long_quote_have_their_own_line(brat):
    with pytest.raises(CorefError, match="line 3: 'van' is not brat standoff"):
        brat("T1\tVEH 10 17\tthe\nvan\nvan\n")


@pytest.mark.parametrize("link", ["R1\tCoreference Arg1:E2 Arg2:E1", "*\tEquiv E1 E2"])
def test_linked_events_are_their_triggers(brat, quoted, link):
    spans = "T1\tSale 5 9\tsold\nT2\tSale 39 41\tit\nT3\tPER 0 4\tInés\n"
    document = brat(f"{link}\n{spans}E1\tSale:T1 Seller:T3\nE2\tSale:T2 \n")
    assert quoted(document) == [["Inés"], ["sold", "it"]]


@pytest.mark.parametrize("tail", ["\t", "\t\t", " \t ", "\ta comment"])
def test_a_tab_at_the_end_of_a_line(brat, quoted, tail):
    assert quoted(brat((SPANS + RELATIONS).replace("\n", f"{tail}\n"))) == EXPECTED


def test_suffixes_in_capitals(save, load, quoted):
    save("X.TXT", TEXT)
    assert quoted(load("X.ANN", SPANS + RELATIONS)) == EXPECTED
