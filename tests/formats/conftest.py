import pytest

from spacy_coref import formats


@pytest.fixture
def save(tmp_path):
    """Save text, byte for byte, in a new file."""

    def save(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    return save


@pytest.fixture
def load(save):
    """The one document in a file with this name and text."""

    def load(name, text, **options):
        (document,) = formats.read(save(name, text), **options)
        return document

    return load


@pytest.fixture
def spans():
    return lambda document: [[(m.start, m.end) for m in c.mentions] for c in document.clusters]


@pytest.fixture
def quoted():
    return lambda document: [
        [" ".join(document.words[m.start : m.end]) for m in cluster.mentions]
        for cluster in document.clusters
    ]


@pytest.fixture
def spanish():
    """CoNLL-U with a multiword token, an empty node, a mention in parts and a split antecedent."""
    return (
        """\
# newdoc id = barca
# global.Entity = eid-etype-head-other
# sent_id = 1
# speaker = Ana
1 Inés _ _ _ _ 2 nsubj _ Entity=(e1-person-1)
2 bajó _ _ _ _ 0 root _ _
3-4 del _ _ _ _ _ _ _ _
3 de _ _ _ _ 5 case _ _
4 el _ _ _ _ 5 det _ Entity=(e2-object-2-note:a%2Cb
5 barco _ _ _ _ 2 obl _ Entity=e2)|SpaceAfter=No
6 . _ _ _ _ 2 punct _ _

# newpar
# sent_id = 2
1 Luego _ _ _ _ 2 advmod _ _
2 vio _ _ _ _ 0 root _ _
2.1 _ _ _ _ _ _ _ 2:nsubj Entity=(e1-person-1)
3 hombres _ _ _ _ 2 obj _ Entity=(e5[1/2]-person-1)
4 allí _ _ _ _ 2 advmod _ _
5 altos _ _ _ _ 3 amod _ Entity=(e5[2/2]-person-1)
6 Todos _ _ _ _ 2 dep _ Entity=(e6-person-1)|SplitAnte=e1<e6,e5<e6

""".replace(" ", "\t")
        .replace("#\t", "# ")
        .replace("\t=\t", " = ")
        .replace("doc\tid", "doc id")
    )
