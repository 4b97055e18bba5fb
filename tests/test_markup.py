import re

import pyromark
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import DocBin

from spacy_coref.annotations.prose import read_prose
from spacy_coref.display.cast_rows import cast_rows
from spacy_coref.display.marks import find_entities
from spacy_coref.document import CorefError
from spacy_coref.markup import make_doc
from spacy_coref.view import CorefView

BLANK = spacy.blank("en")


def prose_of(source, markup):
    prose = read_prose(make_doc(BLANK, source, markup)).doc.text
    return re.sub(r"\s*\n\s*\n\s*", "\n\n", prose)


def with_cluster(source, markup, *mentions, nlp=BLANK):
    """One cluster, of these parts of the source in turn."""
    doc, spans, end = make_doc(nlp, source, markup), [], 0
    for mention in mentions:
        end = (start := source.index(mention, end)) + len(mention)
        spans.append(doc.char_span(start, end, alignment_mode="expand"))
    doc.spans["coref_clusters_1"] = spans
    return doc


@pytest.mark.parametrize(
    ("source", "prose"),
    [
        ("**Ines** sold [the van](it.html 'her van').", "Ines sold the van."),
        ("# Vans\nIt ran.", "Vans\n\nIt ran."),
        ("- one\n- two", "one\n\ntwo"),
        ("> Ines\n> left", "Ines\nleft"),
        ("A\n```\nfor it in items:\n```\nB", "A\n\nB"),
        ("A\r\n\r\n    for it in items:\r\n\r\nB", "A\n\nB"),
        ("---\ntitle: her van\n---\nInes", "Ines"),
        ("| a | b |\n|---|---|\n| it | she |", "a\n\nb\n\nit\n\nshe"),
        ("Zoë 😀 ![her van](v.png)left[^1].\n\n[^1]: Late", "Zoë 😀 left.\n\nLate"),
        ("Run `make it` at https://x.org/it/.", "Run `make it` at `https://x.org/it/`."),
        ("un**believ**able \\* AT&amp;T", "unbelievable * AT&T"),
        ("Ines <!-- she --><b title='it'>left</b>", "Ines left"),
    ],
)
def test_the_prose_of_markdown(source, prose):
    assert prose_of(source, "markdown") == prose


@pytest.mark.parametrize(
    ("source", "prose"),
    [
        ("<!DOCTYPE html><h1>Vans</h1><p>It <i>ran</i>.", "Vans\n\nIt ran."),
        ('<p title="her > it">Ines<br>left</p>', "Ines\nleft"),
        ("A <script>for (it of b) '<p>'</script><style>he {}</style>B", "A B"),
        ("A <script src='a'/>if (it<b) she()</script>B", "A B"),
        ("<script src='a'/>A <script>it</script>B", "A B"),
        ("A<select><option>she<option>he</select>B", "A\n\nB"),
        ("A<pre><code>for it in b</code></pre>B", "A\n\nB"),
        ("Use <code>it</code>.", "Use `it`."),
        ("Banda.<sup><a href='#2'>[2]</a></sup> He", "Banda. He"),
        ("Zo&euml; &amp; Teo&#39;s 1 < 2", "Zoë & Teo's 1 < 2"),
        ("Ines <a href='it never ends", "Ines "),
    ],
)
def test_the_prose_of_html(source, prose):
    assert prose_of(source, "html") == prose


PIECES = [
    *"*_`[]()<>&#|\\!-~$ \n\t\r\ufeff\0é😀",
    *"Ines she it ** ``` <b> </b> <p> <code> </code> <!-- --> <script> &amp; &nbsp; ](x)".split(),
    *("\n\n", "\r\n", "    ", "> ", "- ", "# ", "[^1]", "[x]: y", "http://a.b", "<![", "---\n"),
]


@pytest.mark.parametrize("markup", ["markdown", "html"])
@settings(max_examples=150, derandomize=True, deadline=None)
@given(source=st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_source_keeps_its_text_and_its_markup(markup, source):
    source = f"Ines Lind came.\n\n{source} she {source}"
    doc = make_doc(BLANK, source, markup)
    assert doc.text == source
    doc.spans["coref_clusters_1"] = [doc[:2], *(doc[t.i : t.i + 1] for t in doc if t.text == "she")]
    rewritten = make_doc(BLANK, CorefView(doc).resolve().text, markup)
    assert [s.text for s in rewritten.spans["markup"]] == [s.text for s in doc.spans["markup"]]


@pytest.mark.parametrize(
    ("markup", "source"),
    [
        ("markdown", "**Ines** sold [the van](van.md). _She_ missed it.\n```\nfor it in her:\n```"),
        ("html", '<p><b>Ines</b> sold the <a href="it">van</a>. She missed it.</p><pre>it</pre>'),
    ],
)
def test_the_model_reads_only_the_prose(overfitted, markup, source):
    plain = overfitted("Ines sold the van. She missed it.")
    doc = overfitted(make_doc(overfitted, source, markup))
    for own, other in zip(doc._.coref.clusters, plain._.coref.clusters, strict=True):
        assert (own.name, own.probabilities) == (other.name, other.probabilities)
    assert [m.start_char for m in doc._.coref.clusters[0]] == [*map(source.index, ("Ines", "She"))]
    expected = source.replace("She", "Ines").replace("missed it", "missed the van")
    assert doc._.coref.resolve(min_probability=0).text == expected

    stream = overfitted.get_pipe("neural_coref").stream()
    part = stream(make_doc(overfitted, source, markup))
    assert [cluster.name for cluster in part._.coref.clusters] == ["Ines", "the van"]


def test_markup_that_was_set_by_hand(overfitted):
    doc = overfitted.make_doc("Ines sold the van. ( it her ) She missed it.")
    doc.spans["markup"] = [doc[5:9]]
    resolved = overfitted(doc)._.coref.resolve(min_probability=0)
    assert resolved.text == "Ines sold the van. ( it her ) Ines missed the van."


@pytest.mark.parametrize(
    ("markup", "source", "name", "pronoun", "new"),
    [
        ("html", "<p><b>Ines Lind</b> came. She sat.</p>", "Ines Lind", "She", "Ines Lind"),
        ("html", "Ines <b>Lind</b> came. <i>She</i> sat.", "Ines <b>Lind", "She", "Ines Lind"),
        ("html", "AT&amp;T grew. It hired.", "AT&amp;T", "It", "AT&amp;T"),
        ("html", "Zo&euml; came. She sat.", "Zo&euml;", "She", "Zo&#235;"),
        ("html", "Zoë came. She sat.", "Zoë", "She", "Zoë"),
        ("markdown", "AT&T grew. It hired.", "AT&T", "It", "AT&T"),
        ("markdown", "E\\*Trade grew. It *hired*.", "E\\*Trade", "It", "E\\*Trade"),
        ("markdown", "E\\*Trade grew.\n\n<p>It hired.</p>", "E\\*Trade", "It", "E*Trade"),
        ("markdown", "> Ines\n> Lind came.\n\nShe sat.", "Ines\n> Lind", "She", "Ines Lind"),
        ("markdown", "Ines came. Ask [her](mail).", "Ines", "her", "Ines"),
        # Each of these edits would break a link, take markup away or change code.
        ("markdown", "Ines came.\n\n## What she did", "Ines", "she", "she"),
        ("markdown", "Ines came. Ask [her].\n\n[her]: mail", "Ines", "her", "her"),
        ("markdown", "Norvel grew. **It**'s been sold.", "Norvel", "It", "It"),
        ("markdown", "The `sort` tool is new. It works.", "The `sort` tool", "It", "It"),
        ("markdown", "The file is new.\n```\nfor it in items:\n```", "The file", "it", "it"),
        ("html", "The file is new. Type <kbd>it</kbd> now.", "The file", "it", "it"),
    ],
)
def test_a_name_is_written_as_text_of_the_format(markup, source, name, pronoun, new):
    before, _, after = source.partition(name)
    result = CorefView(with_cluster(source, markup, name, pronoun)).resolve()
    assert result.text == before + name + after.replace(pronoun, new, 1)
    for edit in result.edits:
        assert source[edit.start : edit.end] == pronoun
        assert [source[start:end] for start, end in edit.sources] == [name]


def test_a_contraction_with_a_character_reference():
    doc = with_cluster("<p>Norvel grew. It&rsquo;s been sold.", "html", "Norvel", "It")
    assert CorefView(doc).resolve().text == "<p>Norvel grew. Norvel has been sold."


@pytest.mark.parametrize("ending", [" sat.", "[^1] sat.\n\n[^1]: Late", " sat.\n\n[ines]: mail"])
def test_a_name_in_brackets_does_not_become_a_link(ending):
    doc = with_cluster(f"Ines came. Then she{ending}", "markdown", "Ines", "she")
    assert "she [Ines]" in pyromark.html(CorefView(doc).resolve(brackets=True).text)


def test_a_part_of_a_stored_doc():
    source = "# Notes\n\n" + "Rain *fell*. " * 300 + "Ines **Lind** came.\n\n- She sat."
    stored = DocBin(docs=[with_cluster(source, "markdown", "Ines **Lind", "She")]).to_bytes()
    (doc,) = DocBin().from_bytes(stored).get_docs(BLANK.vocab)
    view, item = CorefView(doc), doc[-4:]
    assert view.resolve(item).text == "- Ines Lind sat."
    assert [cluster.name for cluster in view.context(item)] == ["Ines Lind"]
    assert [entity.name for entity in find_entities(doc, "coref_clusters")] == ["Ines Lind"]
    assert [(row.name, row.first_line) for row in cast_rows(doc)] == [("Ines Lind", 3)]


def test_a_tagger_and_a_parser_may_run_too():
    pytest.importorskip("en_core_web_sm", reason="en_core_web_sm is not installed")
    source = "**Ines Lind** sold a van. We liked [her](x.md) prices."
    nlp = spacy.load("en_core_web_sm")
    doc = nlp(with_cluster(source, "markdown", "Ines Lind", "her", nlp=nlp))
    assert CorefView(doc).resolve().text == source.replace("her", "Ines Lind's")


@pytest.mark.parametrize(
    ("text", "markup", "message"),
    [("Ines", "rst", "Choose from markdown"), (b"Ines", "html", "takes a string")],
)
def test_bad_arguments(text, markup, message):
    with pytest.raises(CorefError, match=message):
        make_doc(BLANK, text, markup)


def test_markup_from_a_later_release_is_refused():
    doc = with_cluster("*Ines* came. She sat.", "markdown", "Ines", "She")
    doc.spans["markup"].attrs["version"] = 2
    with pytest.raises(CorefError, match="Upgrade"):
        CorefView(doc).resolve()
