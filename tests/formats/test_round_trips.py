"""Writing and then reading gives the same document, or a count of what is missing."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_coref.annotations.corpora import read_documents, write_documents
from spacy_coref.document import Document, Mention
from spacy_coref.formats.characters import fragments_of
from spacy_coref.formats.grouping import group_mentions
from spacy_coref.formats.spacing import text_of, word_offsets

WORDS = [
    "Ines",
    "van",
    ".",
    "(",
    "(1)",
    "#",
    "-",
    "_",
    "*",
    "7",
    "他",
    "قال",
    "😀",
    "|",
    "a=b",
    "\\n",
    "->[1]",
    '"',
]
SPACES = [" ", " ", " ", "", "\n", "\n\n", "  ", "\t", "\r\n", "\xa0", "\u2028"]
# What each format must bring back exactly, besides the names, the mentions and their clusters.
FACTS = {"text", "parts", "genre", "scheme", "partial"}
TOKENS = {"words", "sentence_starts", "speakers"}
HOLDS = {
    "conll": TOKENS,
    "conllu": FACTS | {"words", "speakers"},
    "jsonl": FACTS | TOKENS,
    "spacy": FACTS | TOKENS,
    "fastcoref": FACTS,
    "brat": {"text", "parts"},
    "webanno": {"words", "sentence_starts"},
    "label-studio": {"text", "parts"},
    "prodigy": {"text", "words", "parts"},
}


@st.composite
def documents(draw, repeats=True):
    n = draw(st.integers(1, 8))

    def each_word(values):
        return tuple(draw(st.lists(st.sampled_from(values), min_size=n, max_size=n)))

    word = st.integers(0, n - 1)
    tagged = draw(st.sets(st.tuples(st.sampled_from("123"), word, word), min_size=1, max_size=7))
    mentions = []
    for cluster_id, start, last in sorted({(c, min(a, b), max(a, b)) for c, a, b in tagged}):
        crosses = any(c == cluster_id and m.start < start < m.end <= last for c, m in mentions)
        is_repeat = any(m == Mention(start, last + 1) for _, m in mentions)
        if not crosses and (repeats or not is_repeat):
            mentions.append((cluster_id, Mention(start, last + 1)))
    whole, *others = sorted({cluster_id for cluster_id, _ in mentions})
    speakers = each_word(["", "Ann", "Speaker#1"])
    return Document(
        name=draw(st.sampled_from(["d", "news/a.1", "d_part_002", "été (2)"])),
        words=each_word(WORDS),
        clusters=group_mentions(mentions, {whole: others} if draw(st.booleans()) else {}),
        spaces=each_word(SPACES),
        sentence_starts=tuple(sorted({0, *draw(st.sets(word))})),
        speakers=speakers if any(speakers) else None,
        genre=draw(st.sampled_from([None, "news"])),
        scheme=draw(st.sampled_from([None, "mine"])),
        partial=draw(st.booleans()),
        leading_space=draw(st.sampled_from(["", " ", "\n"])),
    )


def facts(document, by_words):
    offsets = word_offsets(document)
    clusters = {
        cluster.id: sorted(m if by_words else fragments_of(m, offsets) for m in cluster.mentions)
        for cluster in document.clusters
    }
    parts = [(clusters[c.id], clusters[part]) for c in document.clusters for part in c.parts]
    found = {"clusters": sorted(clusters.values()), "parts": sorted(parts)}
    return vars(document) | found | {"text": text_of(document)}


@pytest.mark.parametrize("format", HOLDS)
@settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(data=st.data())
@pytest.mark.filterwarnings("ignore:.*overlap another")
def test_writing_then_reading(format, data):
    # Prodigy knows a span by its offsets, so it cannot have one in two clusters.
    first, second = (data.draw(documents(repeats=format != "prodigy")) for _ in range(2))
    originals = [first, replace(second, name="ω")]
    with TemporaryDirectory() as folder:
        losses = write_documents(originals, Path(folder, "corpus"), format)
        copies = list(read_documents(Path(folder, "corpus"), format))
    for original, copy in zip(originals, copies, strict=True):
        before, after = (facts(d, "words" in HOLDS[format]) for d in (original, copy))
        for key in ("name", "clusters", *HOLDS[format]):
            assert after[key] == before[key], key
        reported = " ".join(losses)
        if format == "webanno":
            assert after["text"] == before["text"] or "spaces" in reported
        for key, label in {
            "parts": "split antecedents",
            "speakers": "speakers",
            "genre": "genres",
            "scheme": "schemes",
            "partial": "partial",
            "words": "boundaries of words",
        }.items():
            assert after[key] == before[key] or label in reported, key
