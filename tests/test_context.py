import pytest
import spacy

from spacy_coref.annotations.clusters import DEFAULT_PREFIX, StoredCluster, set_clusters
from spacy_coref.annotations.documents import to_doc
from spacy_coref.annotations.index import read_index
from spacy_coref.annotations.unnamed import find_unnamed
from spacy_coref.document import CorefError
from spacy_coref.formats.brackets import read_brackets
from spacy_coref.view import CorefView

BLANK = spacy.blank("en")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("[Ines|1] sold [the van|2]. § [It|2] was [hers|1].", ["the van", "Ines"]),
        ("[Norvel|1] grew. § [The firm|1] hired.", ["Norvel"]),
        ("[Norvel Inc.|1] grew. § [The Company|1] hired.", ["Norvel Inc."]),
        ("[Dana Okafor|1] spoke. § [Okafor|1] said [she|1] would go.", []),
        ("[A van|1] came. § [The van|1] stalled, and [it|1] stayed.", []),
        ("[She|1] left. § [Her|1] coat stayed.", []),
        ("[Everyone|1] came. § [They|1] sat.", []),
        ("They [argue|1] daily. § [It|1] tires me.", []),
        ("[The news|1] was late. § Norvel [announced|1] a sale.", []),
        ("[This approach|1] is new. § Some have [proposed|1] a tax.", []),
        ("[Ines|1] came. § It rained.", []),
    ],
)
def test_what_the_second_part_leaves_unnamed(text, names, tmp_path):
    (path := tmp_path / "case.txt").write_text(f"# kind: test scheme: ontonotes\n{text}\n", "utf-8")
    (document,) = read_brackets(path)
    doc = to_doc(document, BLANK.vocab)
    view, cut = CorefView(doc), [token.text for token in doc].index("§")
    assert [cluster.name for cluster in view.context(doc[cut:])] == names
    assert view.context(doc[:]) == view.context(doc[cut:cut]) == []


def test_a_group_is_known_by_the_members_that_are_not_named():
    doc = BLANK("Ines met Omar. They rowed, and Omar steered.")
    clusters = [[(0, 1)], [(2, 3), (8, 9)]]
    set_clusters(doc, [*map(StoredCluster, clusters), StoredCluster([(4, 5)], parts=[0, 1])])
    assert [cluster.name for cluster in CorefView(doc).context(doc[4:6])] == ["Ines", "Omar"]
    assert [cluster.name for cluster in CorefView(doc).context(doc[4:])] == ["Ines"]


@pytest.mark.parametrize(
    ("text", "size", "name"),
    [
        ("Orbit: The Return sold well. It", 4, "Orbit: The Return"),
        ("Omar Haddad.[citation needed] He", 3, "Omar Haddad"),
    ],
)
def test_a_chunk_gets_the_whole_name_and_no_more(text, size, name):
    doc = BLANK(text)
    set_clusters(doc, [StoredCluster([(0, size), (len(doc) - 1, len(doc))])])
    assert find_unnamed(doc[-1:], read_index(doc, DEFAULT_PREFIX)) == {0: name}


def test_offsets_are_refused():
    with pytest.raises(CorefError, match="char_span"):
        CorefView(BLANK("Ines came.")).context((0, 4))
