import io
from dataclasses import replace

import pytest
import udapi

from spacy_coref import formats
from spacy_coref.document import Cluster, CorefError, Document, EmptyNode, Mention
from spacy_coref.formats.spacing import text_of


def conllu(fields, *rows):
    """Each row is a word, its parent and its MISC."""
    lines = (
        f"{i}\t{word}\t_\t_\t_\t_\t{parent}\tdep\t_\t{misc}\n"
        for i, (word, parent, misc) in enumerate(rows, 1)
    )
    return f"# newdoc id = d\n# global.Entity = {fields}\n" + "".join(lines)


def as_udapi_reads(path):
    entities = udapi.Document(str(path)).coref_entities
    return [
        [([word.form for word in m.words], m.head.form) for m in entity.mentions]
        for entity in entities
    ]


def test_ranges_and_empty_nodes_shift_no_index(load, spanish):
    document = load("a.conllu", spanish)
    ines, boat, men, everybody = document.clusters
    zero = EmptyNode(position=8, sentence=1, number=1)
    assert text_of(document) == "Inés bajó de el barco.\n\nLuego vio hombres allí altos Todos "
    assert document.sentence_starts == (0, 6)
    assert document.speakers == ("Ana",) * 6 + ("",) * 6
    assert ines.mentions == (Mention(0, 1), Mention(8, 8, empty_nodes=(zero,)))
    assert [mention.head_node for mention in ines.mentions] == [0, zero]
    assert (boat.mentions, boat.mentions[0].head) == ((Mention(3, 5),), 4)
    assert men.mentions[0].nodes == {8, 10}
    assert men.mentions[0] != Mention(8, 11)
    assert everybody.parts == ("e1", "e5")


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", " \n"),
        str.rstrip,
    ],
)
def test_ways_of_saving_give_the_same_document(load, spanish, change):
    assert load("b.conllu", change(spanish)) == load("a.conllu", spanish)


def test_words_that_spell_their_token_are_not_spaced(load, spanish):
    assert "bajó deel barco" in text_of(load("a.conllu", spanish.replace("\tdel\t", "\tdeel\t")))


def test_fields_are_read_as_declared(load):
    rows = [("New", 2, "Entity=(place-7-New_York%2DCity"), ("York", 0, "Entity=7)")]
    (cluster,) = load("a.conllu", conllu("entity-GRP-identity", *rows)).clusters
    (mention,) = cluster.mentions
    assert cluster.id == "7"
    assert dict(mention.attributes) == {"etype": "place", "identity": "New_York-City"}
    assert mention.head == 1  # from the tree


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Entity=e2)|", "", r"line 9: '\(e2' opens a mention that never closes"),
        ("Entity=(e2-object-2-note:a%2Cb", "_", r"line 10: 'e2\)' closes a mention that never"),
        ("Entity=(e5[2/2]-person-1)", "_", r"line 18: the mention's part e5\[2/2\] is missing"),
        ("Entity=(e5[1/2]-person-1)", "_", r"line 20: e5\[2/2\] follows no part 1"),
        ("object-2", "object-3", "line 9: the head of e2 is '3'"),
        ("e5<e6", "e9<e6", "line 21: the split antecedent e9<e6"),
        ("Entity=e2)", "Entity=e2", "line 10: Entity=e2 should be brackets"),
        ("2\tbajó\t", "2 bajó ", "line 6: a CoNLL-U row has 10 columns"),
        ("2\tbajó", "7\tbajó", "line 6: the id '7' does not follow word 1"),
        ("3-4", "3-9", "line 7: the sentence has no words 3-9"),
    ],
)
def test_errors_name_the_line(load, spanish, old, new, message):
    with pytest.raises(CorefError, match=r"a\.conllu, " + message):
        load("a.conllu", spanish.replace(old, new))


def test_a_plain_treebank_has_no_coreference(load):
    text = "1\tRain\t_\t_\t_\t_\t0\troot\t_\t_\n"
    with pytest.raises(CorefError, match="has no coreference"):
        load("a.conllu", text)
    assert load("a.conllu", text, annotated=False).words == ("Rain",)


def test_udapi_reads_what_we_write_as_it_reads_the_original(save, spanish, tmp_path):
    original = save("a.conllu", spanish)
    (document,) = formats.read(original)
    assert not formats.write([document, replace(document, name="again")], tmp_path / "b.conllu")
    # The ids of the second document must not join its entities to those of the first.
    assert as_udapi_reads(tmp_path / "b.conllu") == as_udapi_reads(original) * 2
    copy = next(formats.read(tmp_path / "b.conllu"))
    assert copy == document
    assert copy.clusters[1].mentions[0].attributes == (("etype", "object"), ("other", "note:a%2Cb"))


def test_sentences_that_a_mention_crosses_are_joined(tmp_path):
    cluster = Cluster("1", (Mention(0, 2),))
    document = Document("d", ("K.", "Osei", "Hi"), (cluster,), sentence_starts=(0, 1, 2))
    losses = formats.write([document], tmp_path / "a.conllu")
    assert losses == {"sentence boundaries inside a mention": 1}
    assert as_udapi_reads(tmp_path / "a.conllu") == [[(["K.", "Osei"], "K.")]]


def test_replacing_clusters_keeps_the_rest_and_finds_heads(save, spanish):
    path = save("a.conllu", spanish)
    (document,) = formats.read(path)
    cluster = Cluster("1", (Mention(3, 5), Mention(4, 7), Mention(6, 9)))
    out = io.StringIO()
    losses = formats.replace_clusters(path, [replace(document, clusters=(cluster,))], out)
    assert losses == {"mentions that cross a sentence boundary": 1}
    old, new = (
        [line.split("\t")[:9] for line in text.splitlines()] for text in (spanish, out.getvalue())
    )
    assert new == old
    assert "SpaceAfter=No" in out.getvalue()
    assert as_udapi_reads(save("b.conllu", out.getvalue())) == [
        [(["el", "barco"], "barco"), (["Luego", "vio", "_", "hombres"], "vio")]
    ]


def test_replacing_in_a_folder_of_plain_treebanks(save, tmp_path):
    for name in "ab":
        save(f"in/{name}.conllu", f"# sent_id = {name}\n1\t{name}\t_\t_\t_\t_\t0\troot\t_\t_")
    clusters = (Cluster("1", (Mention(0, 1),)),)
    documents = [
        replace(document, clusters=clusters)
        for document in formats.read(tmp_path / "in", annotated=False)
    ]
    formats.replace_clusters(tmp_path / "in", documents, out := io.StringIO())
    path = save("out.conllu", out.getvalue())
    assert [document.name for document in formats.read(path)] == ["a_1", "b_1"]
    assert as_udapi_reads(path) == [[(["a"], "a")], [(["b"], "b")]]
