import json

import pytest

from spacy_coref import formats
from spacy_coref.document import CorefError
from spacy_coref.formats import Selection
from spacy_coref.formats.losses import Losses
from spacy_coref.formats.spacing import text_of

CHAINS = """\
#FORMAT=WebAnno TSV 3.3
#T_SP=webanno.custom.Note|
#T_CH=webanno.custom.CoreferenceLink|referenceType|referenceRelation


#Text=😀 Ines's van\\\\
#Text=stalled
1-1 0-2 😀 * _ _
1-2 3-9 Ines's _ PER[2] *->2-1
1-2.1 3-7 Ines _ person[1] anaphoric->1-1
1-3 10-14 van\\\\ _ PER[2] bridging->2-1
1-4 15-22 stalled _ _ _

#Text=She _ it
2-1 24-27 She _ person[1] *->1-2
2-2 28-29 \\_ _ _ _
2-3 30-32 it _ *[2] *->2-2
"""
RELATIONS = """\
#FORMAT=WebAnno TSV 3.2
#T_SP=webanno.custom.Referent|entity
#T_RL=webanno.custom.Coref|type|BT_webanno.custom.Referent
#Summary1=A van.


#Text=His van broke its axle
1-1 0-3 His object[1]|person[2] ana|bridge:def 1-4[3_1]|1-4[4_1]
1-2 4-7 van object[1] _ _
1-3 8-13 broke event _ _
1-4 14-17 its object[3]|object[4] _ _
1-5 18-22 axle object[4] _ _
"""


def tabbed(text):
    lines = text.splitlines(keepends=True)
    return "".join(line if line[0] == "#" else line.replace(" ", "\t") for line in lines)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_chains_with_an_emoji_a_sub_token_and_a_bridging_link(load, quoted, ending):
    document = load("van.tsv", tabbed(CHAINS.replace("-2\n", "-2 \n")).replace("\n", ending))
    assert text_of(document) == "😀 Ines's van\\\nstalled\n She _ it"
    assert quoted(document) == [["Ines", "She"], ["Ines 's van\\"], ["it"]]
    assert (document.name, document.sentence_starts) == ("van", (0, 5))
    assert document.clusters[0].type == "person"


def test_spans_and_relations(load, quoted):
    document = load("van.tsv", tabbed(RELATIONS), losses=(losses := Losses()))
    assert quoted(document) == [["His"], ["His van", "its"], ["broke"], ["its axle"]]
    assert +losses == {"bridge:def relations": 1}
    named = load("van.tsv", tabbed(RELATIONS), selection=Selection(relations="bridge:def"))
    assert ["His van", "its axle"] in quoted(named)


def test_spaces_at_the_ends_of_lines(load):
    text = tabbed(RELATIONS)
    assert load("van.tsv", text.replace("\n", "  \n")) == load("van.tsv", text)


def test_several_layers_are_named_and_one_is_chosen(load, quoted):
    both = """\
#FORMAT=WebAnno TSV 3.3
#T_CH=a.OldLink|referenceRelation|referenceType
#T_CH=a.NewLink|referenceRelation|referenceType


#Text=a b c
1-1 0-1 a *->1-1 *[1] *->1-1 *[1]
1-2 2-3 b *->1-2 *[1] _ _
1-3 4-5 c _ _ *->1-2 *[1]
"""
    with pytest.raises(CorefError, match="--layer, from NewLink, OldLink"):
        load("a.tsv", tabbed(both))
    with pytest.raises(CorefError, match=r"no layer 'Link'\. Choose from NewLink, OldLink"):
        load("a.tsv", tabbed(both), selection=Selection("Link"))
    assert quoted(load("a.tsv", tabbed(both), selection=Selection("NewLink"))) == [["a", "c"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CHAINS.replace("3-9", "2-8"), 'line 9: the token is "Ines\'s", but at 2-8'),
        (CHAINS.replace("24-27", "20-23"), "line 15: the sentence starts at 20"),
        (CHAINS.replace("stalled _ _ _", "stalled _"), "line 12: a row should have"),
        (CHAINS.replace("*->2-2", "*"), "line 17: CoreferenceLink should have"),
        (RELATIONS.replace("[3_1]", "[9_1]"), "line 8: a Coref relation ends at no single"),
        (RELATIONS.replace("Coref", "Owns"), "relations are Owns, ana, bridge:def. .* --relation"),
        (CHAINS.replace("TSV 3.3", "TSV 2"), "not WebAnno TSV 3"),
    ],
)
def test_bad_files(load, text, message):
    with pytest.raises(CorefError, match=message):
        load("bad.tsv", tabbed(text))


def test_a_project_export_has_a_file_for_each_annotator(save, tmp_path, quoted):
    save("annotation/van.txt/ann.tsv", tabbed(RELATIONS))
    save("annotation/van.txt/bo.tsv", tabbed(RELATIONS.replace("ana|", "bridge|")))
    save("annotation/van.txt/INITIAL_CAS.tsv", tabbed(RELATIONS))
    save("statistics.tsv", "not\tWebAnno\n")
    with pytest.raises(CorefError, match=r"van has several annotators.* from ann, bo\."):
        list(formats.read(tmp_path))
    (document,) = formats.read(tmp_path, selection=Selection(annotator="ann"))
    assert (document.name, quoted(document)[1]) == ("van", ["His van", "its"])
    save("curation/van.txt/CURATION_USER.tsv", tabbed(RELATIONS.replace(" event ", " _ ")))
    (curated,) = formats.read(tmp_path)
    assert ["broke"] not in quoted(curated)


def test_what_was_imported_into_a_project_is_nobodys_work(save, tmp_path, quoted):
    guess = tabbed(RELATIONS.replace(" event ", " _ "))
    for name in ("van", "bus"):
        save(f"source/{name}.tsv", guess)
        save(f"annotation/{name}.tsv/INITIAL_CAS.tsv", guess)
    save("annotation/van.tsv/ann.tsv", tabbed(RELATIONS))
    with pytest.warns(UserWarning, match="1 of the 2 documents"):
        (document,) = formats.read(tmp_path)
    assert document.name == "van" and ["broke"] in quoted(document)
    assert [d.name for d in formats.read(tmp_path, annotated=False)] == ["bus", "van"]
    (named,) = formats.read(tmp_path / "source/bus.tsv")
    assert named.name == "bus" and len(named.clusters) == 3


def test_a_projects_own_file_tells_the_annotators_and_who_has_finished(save, tmp_path, quoted):
    save("annotation/van.txt/a14343257511917352145.tsv", tabbed(RELATIONS))
    save("annotation/van.txt/bo_8090299544098498525.tsv", tabbed(RELATIONS.replace("ana|", "*|")))
    states = {"a1": "FINISHED", "bo": "IN_PROGRESS"}
    entries = [{"name": "van.txt", "user": user, "state": s} for user, s in states.items()]
    save("exportedproject.json", json.dumps({"annotation_documents": entries}))
    with pytest.warns(UserWarning, match="1 annotation.* not marked as finished"):
        with pytest.raises(CorefError, match=r"from a1, bo\."):
            list(formats.read(tmp_path))
        (document,) = formats.read(tmp_path, selection=Selection(annotator="a1"))
    assert ["His van", "its"] in quoted(document)
    save("exportedproject.json", "{")
    with pytest.raises(CorefError, match=r"exportedproject\.json is damaged"):
        list(formats.read(tmp_path))


def test_a_comment_is_no_label(load, quoted):
    text = RELATIONS.replace("|type|", "|Comment|").replace("ana|bridge:def", "not_sure|*")
    assert ["His van", "its", "its axle"] in quoted(load("van.tsv", tabbed(text)))


def test_what_is_written(load, tmp_path):
    record = '{"id": "a", "text": "😀 Bo_1 sat;\\nhe", "clusters": [[[2, 6], [12, 14]]]}'
    assert not formats.write([load("a.jsonl", record)], tmp_path / "a.tsv")
    assert (tmp_path / "a.tsv").read_text("utf-8").split("referenceType\n")[1] == tabbed("""

#Text=😀 Bo_1 sat;
#Text=he
1-1 0-2 😀 _ _
1-2 3-7 Bo\\_1 *->1-1 *[1]
1-3 8-11 sat _ _
1-4 11-12 \\; _ _
1-5 13-15 he *->1-2 *[1]
""")
