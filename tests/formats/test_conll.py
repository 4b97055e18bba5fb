import io
from dataclasses import replace

import pytest

from spacy_coref import formats
from spacy_coref.document import Cluster, CorefError, Document, Mention
from spacy_coref.formats.spacing import restore_spaces, text_of

SENTENCES = [
    [("Her", "(1|(2)"), ("van", "1)"), ("stalled", "-"), (".", "-")],
    [("Rain", "-"), ("#", "-"), ("(", "-")],
    [("She", "(2)"), ("sighed", "-")],
]
HEADER = "#begin document (d); part 000"
ONTONOTES = "d\t0\t{i}\t{word}\tNN\t(NP*)\t-\t-\t-\t-\t*\t(ARG0*)\t{tag}"


def conll(row=ONTONOTES, header=HEADER, none="-", bar="|", end="#end document\n"):
    blocks = (
        "".join(
            row.format(i=i, word=word, tag=none if tag == "-" else tag.replace("|", bar)) + "\n"
            for i, (word, tag) in enumerate(sentence)
        )
        for sentence in SENTENCES
    )
    return f"{header}\n" + "\n".join(blocks) + f"\n{end}"


def two_columns(*rows):
    return f"{HEADER}\n" + "".join(f"{row}\n" for row in rows)


@pytest.mark.parametrize("none", ["-", "_", ""])
@pytest.mark.parametrize(
    "row",
    [
        ONTONOTES,
        ONTONOTES.replace("\t", "    "),
        "d\t0\t{i}\t{word}" + "\t_" * 8 + "\t{tag}",
        "d 0 {i:>3} {word:>10} {tag:>8}",
        "d\t{i}\t{word}\t{tag}\t",
        "{i}\t{word}\t{tag}",
        "{word}\tNN\t{tag}",
        "{word}\t{tag}",
        "{word}   {tag}",
    ],
)
def test_layouts_give_the_same_document(load, row, none):
    assert load("a.conll", conll(row, none=none)) == Document(
        "d",
        ("Her", "van", "stalled", ".", "Rain", "#", "(", "She", "sighed"),
        (Cluster("2", (Mention(0, 1), Mention(7, 8))), Cluster("1", (Mention(0, 2),))),
        sentence_starts=(0, 4, 7),
    )


@pytest.mark.parametrize(
    "text",
    [
        conll(bar=""),
        conll(header="#begin document (d);"),
        conll(header="#begin document d"),
        conll(header="#begin document"),
        conll(header="#begin document (); part 0"),
        conll(header=f"# made by a tool (v2)\n\n{HEADER}\n# a note"),
        conll(end=""),
        conll(end="").rstrip(),
        "\ufeff" + conll(),
        conll().replace("\n", "\r\n"),
        conll().replace("\n", " \n"),
    ],
)
def test_ways_of_saving_give_the_same_document(load, text):
    assert load("b.conll", text) == load("a.conll", conll())


@pytest.mark.parametrize("tag", ["(3)|3)", "3)|(3)", "(3)3)", "3)(3)"])
def test_a_mention_that_ends_with_another_of_its_cluster(load, spans, tag):
    assert spans(load("a.conll", two_columns("she (3", f"herself {tag}"))) == [[(0, 2), (1, 2)]]


def test_ids_are_opaque(load):
    document = load("a.conll", two_columns("a (e5)", "b (7a)", "c (07a)", "d (x", "e x)"))
    assert [cluster.id for cluster in document.clusters] == ["e5", "7a", "07a", "x"]


def test_a_repeated_mention_is_kept_for_the_scorer(load, spans):
    document = load("a.conll", two_columns("a (1(1(3", "b 3)1)1)"))
    assert sorted(spans(document)) == [[(0, 2)], [(0, 2), (0, 2)]]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["a -", "b (4", "c -"], r"a\.conll, line 3: '\(4' opens a mention that never closes"),
        (["a -", "b -", "c 4)"], r"a\.conll, line 4: '4\)' closes a mention that never opened"),
        (["a (1)", "b 7"], r"a\.conll, line 3: '7' is not a coreference tag"),
        (["EU NNP B-ORG", "acts VBZ O"], r"a\.conll has no coreference.*'B-ORG' \(line 2\)"),
        (
            ["d 0 0 Ines N * - - - - (PERSON)", "d 0 1 ran V * - - - - *"],
            r"a\.conll has no coreference",
        ),
    ],
)
def test_errors_name_the_place(load, rows, message):
    with pytest.raises(CorefError, match=message):
        load("a.conll", two_columns(*rows))


def test_other_encodings_are_refused(tmp_path):
    (tmp_path / "a.conll").write_bytes(two_columns("a (1)", "é -").encode("latin-1"))
    with pytest.raises(CorefError, match="line 3: the text is not UTF-8"):
        list(formats.read(tmp_path))


def test_ontonotes_folders_parts_speakers_and_genres(save, tmp_path):
    row = "bc/x\t{0}\t0\t{1}\tN\t*\t-\t-\t-\t{2}\t*\t(1)\n"
    part = "#begin document (bc/x); part 00{0}\n" + row + "\n#end document\n"
    save("data/bc/00/x.v4_gold_conll", part.format(0, "-LRB-", "Ann") + part.format(1, "/.", "-"))
    save("data/bc/00/._x.v4_gold_conll", "not a corpus")
    save("data/nw/y.gold_conll", two_columns("كتاب#kitAb#ktAb#kitAb+u (1)"))
    assert [(d.name, d.words, d.speakers, d.genre) for d in formats.read(tmp_path)] == [
        ("bc/x", ("(",), ("Ann",), "bc"),
        ("bc/x_part_001", (".",), None, "bc"),
        ("d", ("كتاب",), None, None),
    ]


def test_documents_without_names_are_named_by_position(save, tmp_path):
    path = save("sub/a.conll", "#begin document\nx (1)\n#begin document\ny (1)\n")
    assert [d.name for d in formats.read(path)] == ["document_1", "document_2"]
    assert [d.name for d in formats.read(tmp_path)] == ["sub/a_1", "sub/a_2"]


@pytest.mark.parametrize(
    "text", ['“I don’t (yet), sir; it\'s " so " -- no!”', "我们看见了他。", "قال إنه جاء."]
)
def test_spacing_is_restored(text):
    words = {
        "“": '“ I do n’t ( yet ) , sir ; it \'s " so " -- no ! ”',
        "我": "我们 看见 了 他 。",
        "ق": "قال إنه جاء .",
    }[text[0]].split()
    assert text_of(Document("d", tuple(words))) == text
    assert restore_spaces([]) == ()


@pytest.mark.parametrize("none", ["-", ""])
def test_replacing_clusters_keeps_the_other_columns(save, none):
    path = save("a.conll", conll(none=none))
    (document,) = formats.read(path)
    predicted = replace(document, clusters=(Cluster("x", (Mention(1, 3), Mention(8, 9))),))
    formats.replace_clusters(path, [predicted], out := io.StringIO())
    old, new = (
        [line.split("\t") for line in text.splitlines()] for text in (conll(), out.getvalue())
    )
    assert [cells[:12] for cells in new] == [cells[:12] for cells in old]
    assert " ".join(cells[12] for cells in new if len(cells) > 1) == "- (0 0) - - - - - (0)"


def test_replacing_adds_the_column_where_there_is_none(save):
    path = save("a.conll", "Ines B-PER\nran O\n")
    (document,) = formats.read(path, annotated=False)
    predicted = replace(document, clusters=(Cluster("1", (Mention(0, 1),)),))
    formats.replace_clusters(path, [predicted], out := io.StringIO())
    assert out.getvalue() == "Ines B-PER (1)\nran O -\n"


@pytest.mark.parametrize(
    ("lengths", "message"),
    [([], "more documents"), ([2], "does not have the words"), ([9, 9], "has no place")],
)
def test_replacing_needs_the_files_own_documents(save, lengths, message):
    documents = [Document("d", ("w",) * length) for length in lengths]
    with pytest.raises(CorefError, match=message):
        formats.replace_clusters(save("a.conll", conll()), documents, io.StringIO())


def test_crossing_mentions_are_counted(tmp_path, spans):
    document = Document("d", tuple("abcd"), (Cluster("1", (Mention(0, 3), Mention(1, 4))),))
    losses = formats.write([document], tmp_path / "a.conll")
    assert losses == {"mentions that cross another of their cluster": 1}
    assert spans(next(formats.read(tmp_path))) == [[(0, 3)]]


def test_comments_differ_from_words_that_start_with_a_hash(load, quoted):
    rows = ["# a longer comment", "# note", "#go (1)", "# -", "", "# sent 2", "it (1)"]
    document = load("a.conll", two_columns(*rows))
    assert (document.words, document.sentence_starts) == (("#go", "#", "it"), (0, 2))
    assert quoted(document) == [["#go", "it"]]


@pytest.mark.parametrize("row", ["{0}\t{1}" + "\t_" * 12 + "\t{2}", "{1} {2}", "d 0 {0} {1} {2}"])
@pytest.mark.parametrize(
    "tags", ["(4 4 4|(1 4|1 4)|1) _", "(4 - (1| - 1)||4) -", "(4* * (1* * 4)|1) *"]
)
def test_ways_of_tagging_the_words_inside_a_mention(load, spans, row, tags):
    cells = zip(range(1, 7), "abcdef", tags.split(), strict=True)
    document = load("a.conll", two_columns(*(row.format(*cell) for cell in cells)))
    assert (document.words, spans(document)) == (tuple("abcdef"), [[(0, 5)], [(2, 5)]])


def test_the_potsdam_header_names_nothing(load):
    assert load("a.conll", "#begin document (__); __\n1\tEr\t(0)\n").name == "document_1"


@pytest.mark.parametrize("none", ["-", ""])
@pytest.mark.parametrize("row", [ONTONOTES, "{word}\t{tag}"])
def test_a_star_in_a_tag_loses_no_mention(load, row, none):
    text = conll(row, none=none)
    assert load("b.conll", text.replace("(2)", "(2*)")) == load("a.conll", text)
    with pytest.raises(CorefError, match=r"line 11: '\(e2\*\)' is not a coreference tag"):
        load("c.conll", text.replace("\t(2)", "\t(e2*)"))


@pytest.mark.parametrize("name", ["field notes.txt", "my field notes", "part 1 of 2", "2021 0"])
@pytest.mark.parametrize("header", ["#begin document ({}); part 000", "#begin document"])
def test_a_document_column_with_spaces(load, name, header):
    row = name + "   0 {i:>3} {word:>10}  NN  -  -  -  -  -  *  {tag}"
    document = load("b.conll", conll(row, header.format(name)))
    assert document == replace(load("a.conll", conll()), name=name)
    first_row = row.format(i=0, word="It", tag="(1)")
    assert load("c.conll", f"{header.format(name)}\n{first_row}").words == ("It",)


def test_names_in_a_narrower_layout_are_no_speakers(load):
    document = load("a.conll", two_columns("d 0 0 Karl NE * karl sg masc (PER*) (1)"))
    assert (document.words, document.speakers) == (("Karl",), None)
