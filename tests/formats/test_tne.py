import gzip
import json
from itertools import islice
from pathlib import Path

import pytest

from spacy_coref.document import CorefError
from spacy_coref.formats.spacing import text_of
from spacy_coref.formats.tne import find_head, read_tne

DATA = Path(__file__).parents[3] / "shared/corpora/tne/data"
TEXT = "Raid\n\nThe Bank of Ys fired Ana on Monday. She sued the bank on Monday, in turn."


def record(id_="r1", shift=0):
    texts = ["Raid", "The Bank of Ys", "Ana", "Monday", "She", "the bank", "Monday", "turn"]
    phrases, end = [], 0
    for number, text in enumerate(texts):
        end = TEXT.index(text, end) + len(text)
        offsets = {"first_char": end - len(text) + shift, "last_char": end}
        phrases.append({"id": f"np{number}", "text": text, **offsets})
    groups = [[0], [1, 5], [2, 4], [3], [6], [7]]
    coref = [{"id": f"cc{g[0]}", "members": [f"np{n}" for n in g]} for g in groups]
    coref[-1]["np_type"] = "idiomatic"
    return {"id": id_, "text": TEXT, "nps": phrases, "coref": coref}


def read(folder, *records):
    path = folder / "a.jsonl.gz"
    path.write_bytes(gzip.compress("\n".join(map(json.dumps, records)).encode()))
    return list(read_tne(path))


def test_clusters_are_partial_labels_with_heads_and_without_doubtful_phrases(tmp_path, quoted):
    (document,) = read(tmp_path, record(), record("r569"))
    assert (document.name, text_of(document), document.partial) == ("r1", TEXT, True)
    assert quoted(document) == [["Raid"], ["The Bank of Ys", "the bank"], ["Ana", "She"]]
    heads = [document.words[m.head] for c in document.clusters for m in c.mentions]
    assert heads == ["Raid", "Bank", "bank", "Ana", "She"]


@pytest.mark.parametrize(
    "phrase",
    [
        "the rabbit 's *side",
        "the Ministry 's *plans",
        "the *Ministry of Health",
        "the *end of this season",
        "the Council of Europe *conference",
        "at least 4 to 5 *men",
        "*Bonn , Germany",
        "a cold , wet *night",
        "the Medical *Association ( AMA",
        "a 3 km ( 2 mi ) *zone",
        "the “ *Standard ”",
        "*%",
    ],
)
def test_heads(phrase):
    assert phrase.split()[find_head(phrase.replace("*", "").split())].startswith("*")


def test_wrong_offsets_and_other_files_are_refused(tmp_path, save):
    with pytest.raises(CorefError, match="np0 of r1 is not at its offsets"):
        read(tmp_path, record(shift=1))
    with pytest.raises(CorefError, match="Fetch it again"):
        list(read_tne(save("b.jsonl.gz", "plain text")))


@pytest.mark.skipif(not DATA.is_dir(), reason="no TNE in ../shared/corpora")
def test_published_texts_have_heads_inside_their_mentions():
    documents = list(islice(read_tne(DATA / "dev-v1.1.jsonl.gz"), 50))
    mentions = [m for document in documents for c in document.clusters for m in c.mentions]
    assert len(mentions) > 1000
    assert all(m.start <= m.head < m.end for m in mentions)
