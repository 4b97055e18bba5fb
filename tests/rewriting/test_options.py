# ruff: noqa: E501
import pytest
import spacy
from spacy.tokens import Span

from spacy_coref.annotations.clusters import Link, StoredCluster, set_clusters
from spacy_coref.document import CorefError
from spacy_coref.view import CorefView

VAN = "[1 Ines] sold [2 the van]. [1 She] missed [2 it] and [1 her] dog. [1 She] wept."


@pytest.mark.parametrize("pipeline", ["blank", "tagging"])
def test_first_pronouns(request, resolve, pipeline):
    nlp = request.getfixturevalue(pipeline)
    first = resolve(VAN, nlp, first_in_sentence=True)
    assert first == "Ines sold the van. Ines missed it and her dog. Ines wept."
    each = resolve(VAN, nlp, first_per_entity=True)
    assert each == "Ines sold the van. Ines missed the van and her dog. Ines wept."


def test_brackets(resolve):
    assert resolve(VAN, brackets=True) == (
        "Ines sold the van. She [Ines] missed it [the van] and her [Ines] dog. She [Ines] wept."
    )


@pytest.mark.parametrize(
    ("markup", "ending"),
    [
        ("[1 Norvel] grew. [1 The firm] hired.", "Norvel grew. Norvel hired."),
        ("[1 Norvel] grew. I like [1 the firm's] vans.", "I like Norvel's vans."),
        ("[1 The Linds] met. I took [1 the owners]' van.", "I took the Linds' van."),
        ("[1 Ada] came. [2 Omar] rang [1 [2 his] sister].", "Omar rang Ada."),
        ("[1 Ines] is [1 the owner].", "Ines is the owner."),
        ("[1 Ines] sat. [1 The owner], Ines, left.", "The owner, Ines, left."),
        ("[1 Ines], [1 the owner], left.", "Ines, the owner, left."),
        ("[1 Norvel] grew. [1 The firm that I run] hired.", "The firm that I run hired."),
        ("[1 A van] came. [1 The wreck] left.", "The wreck left."),
        ("[1 Norvel] grew. [1 The owners] are rich.", "The owners are rich."),
        ("I read [1 Lind]. I read [1 Osei].", "I read Lind. I read Osei."),
    ],
)
def test_descriptions(resolve, markup, ending):
    assert resolve(markup, descriptions=True).endswith(ending)


@pytest.mark.parametrize(
    ("opening", "name"),
    [
        ('Norvel Inc. (the "Company") employs Dana.', "Norvel Inc."),
        ("Dana joins Norvel (“Company”).", "Norvel"),
        ('It is between Ada (the "Buyer") and Lind & Rao (the "Company").', "Lind & Rao"),
        ('It is by Norvel, Inc., a Delaware corporation (the "Company").', "Norvel, Inc."),
        ('Dana joins a firm in Lyon (the "Company").', "The Company"),
        ('Dana joins Lind and Rao (the "Company").', "The Company"),
        ('Norvel (the "Company") left. Kestrel (the "Company") came.', "The Company"),
    ],
)
def test_a_defined_term_needs_no_link_to_its_name(resolve, opening, name):
    assert (
        resolve(f"{opening} [1 The Company] pays.", descriptions=True) == f"{opening} {name} pays."
    )


@pytest.mark.parametrize(
    ("clause", "result"),
    [
        ("The Buyer shall pay the Seller's bank.", "Ada shall pay Norvel's bank."),
        ("Seller may sue Buyer.", "Norvel may sue Ada."),
        ("[1 The Seller] keeps [1 its] records.", "Norvel keeps Norvel's records."),
        ("A Buyer may use the Seller logo, the Seller Portal or a non-Seller one.", None),
    ],
)
def test_a_defined_term_needs_no_cluster(resolve, clause, result):
    opening = 'Norvel (hereinafter "the Seller") supplies Ada (the "Buyer"). '
    assert resolve(opening + clause, descriptions=True) == opening + (result or clause)


def test_descriptions_in_brackets(resolve):
    text = resolve("[1 Norvel] grew. [1 The firm] hired.", descriptions=True, brackets=True)
    assert text == "Norvel grew. The firm [Norvel] hired."


def test_clusters_without_probabilities_count_as_certain(resolve):
    assert resolve(VAN, min_probability=1) == resolve(VAN)


@pytest.mark.parametrize("minimum", [-0.1, 80, float("nan")])
def test_a_probability_out_of_range_is_refused(resolve, minimum):
    with pytest.raises(CorefError, match="from 0 to 1"):
        resolve(VAN, min_probability=minimum)


@pytest.mark.parametrize(
    ("markup", "parts", "ending"),
    [
        ("[2 Ines] met [3 Omar]. [1 They] rowed out.", [3, 2], ". Ines and Omar rowed out."),
        ("[2 Ines] met [3 a pilot]. [1 Their] boat sank.", [2, 3], "Ines and the pilot's boat sank."),
        ("[2 Ines] led [3 Omar] to [4 Ada]. [1 They]'re in.", [2, 3, 4], "Ines, Omar and Ada are in."),
        ("[2 She] met [3 Omar]. [1 They] rowed out.", [2, 3], "They rowed out."),
        ("[2 Ines] met [3 Omar]. [1 They] rowed out.", [1, 2], "They rowed out."),
    ],
)  # fmt: skip
def test_split_antecedents(marked, markup, parts, ending):
    doc = marked(markup)
    doc.spans["coref_clusters_1"].attrs["parts"] = parts
    assert CorefView(doc).resolve().text.endswith(ending)


def test_another_speakers_my_is_not_repeated(marked):
    doc = marked("I rang [1 my aunt]. Did [1 she] answer? Yes, [1 she] did.")
    turns = [(0, 5, "A"), (5, 9, "B"), (9, 14, "A")]
    doc.spans["speakers"] = [Span(doc, *turn) for turn in turns]
    assert CorefView(doc).resolve().text == "I rang my aunt. Did she answer? Yes, my aunt did."


def test_a_language_without_rules_offers_brackets(resolve):
    markup, dutch = "[1 Ines] verkocht [2 de bus]. [1 Zij] miste [2 hem].", spacy.blank("nl")
    with pytest.raises(CorefError, match=r"'nl'.*brackets=True"):
        resolve(markup, dutch)
    text = resolve(markup, dutch, brackets=True)
    assert text == "Ines verkocht de bus. Zij [Ines] miste hem [de bus]."


def test_brackets_need_no_spaces_between_words(resolve):
    text = resolve("[1 李明]来了。[1 他]坐下了。", spacy.blank("zh"), brackets=True)
    assert text == "李明来了。他 [李明]坐下了。"


@pytest.mark.parametrize(
    ("lang", "markup", "text"),
    [
        ("nl", "[1 Bo] pakte [1 z'n] hoed.", "Bo pakte z'n [Bo] hoed."),
        ("nl", "[1 Hij] pakte [1 z'n] hoed.", "Hij pakte z'n hoed."),
        ("nl", "[1 Ze] zagen [1 elkaars] werk.", "Ze zagen elkaars werk."),
        ("zh", "[1 学生们]来了。[1 他们]坐下。", "学生们来了。他们 [学生们]坐下。"),
        (
            "zh",
            "[1 上海交通大学附属第一人民医院]，[1 它]",
            "上海交通大学附属第一人民医院，它 [上海交通大学附属第一人民医院]",
        ),
    ],
)
def test_pronouns_and_names_are_told_apart_without_tags(resolve, lang, markup, text):
    assert resolve(markup, spacy.blank(lang), brackets=True) == text


def test_doubtful_parts_are_not_used(blank):
    doc = blank("Ines met Omar. They sat. They ate.")
    group = StoredCluster([(4, 5), (7, 8)], [None, Link(0, 0.6)], [0, 1], parts_probability=0.8)
    set_clusters(doc, [StoredCluster([(0, 1)]), StoredCluster([(2, 3)]), group])
    texts = [CorefView(doc).resolve(min_probability=p).text for p in (0.5, 0.85, 0.99)]
    assert [text.count("Ines and Omar") for text in texts] == [2, 1, 0]


def test_a_sentence_is_rewritten_by_the_whole_document(marked):
    doc = marked(VAN)
    result = CorefView(doc).resolve(doc[5:12])
    assert result.text == "Ines missed the van and Ines's dog."
    start, end = result.to_source(5, 19)
    assert doc.text[start:end] == "missed it"


@pytest.mark.parametrize(("chunk", "text"), [((3, 4), "Ines"), ((4, 6), "'s late"), ((9, 9), "")])
def test_a_chunk_that_cuts_a_contraction(marked, chunk, text):
    doc = marked("[1 Ines] rang. [1 She]'s late.")
    assert CorefView(doc).resolve(doc[slice(*chunk)]).text == text
