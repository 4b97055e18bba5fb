"""No evaluation text in assets/ is a copy or a near copy of a training text."""

from collections import Counter, defaultdict
from difflib import SequenceMatcher
from itertools import pairwise
from pathlib import Path

import pytest

from spacy_coref.formats.brackets import read_brackets
from spacy_coref.formats.spacing import text_of

ASSETS = Path(__file__).parents[2] / "assets"
PRONOUNS = set(
    "i me my myself you your yourself we us our ourselves he him his himself she her herself "
    "it its itself they them their themselves".split()
)
# Two texts are too alike if they share this much of their words in order, or a run this long.
MAX_SHARE, MAX_RUN = 0.6, 6


def masked(document):
    """The words without punctuation, with one sign for any pronoun and one for any name."""
    marked = {i for cluster in document.clusters for m in cluster.mentions for i in m.nodes}
    words = []
    for i, word in enumerate(document.words):
        opens_sentence = i == 0 or document.words[i - 1] in '.!?"“'
        is_name = word[0].isupper() and (i in marked or not opens_sentence)
        if word.lower() in PRONOUNS:
            words.append("PRONOUN")
        elif is_name and word not in ("A", "An", "The"):
            words += ["NAME"] * (words[-1:] != ["NAME"])
        elif word[-1].isalnum():
            words.append(word.lower())
    return words


def are_alike(a, b):
    matcher = SequenceMatcher(None, a, b)
    return matcher.ratio() >= MAX_SHARE or matcher.find_longest_match().size >= MAX_RUN


def near_copies(evaluation, training):
    texts = [masked(document) for document in training]
    holders = defaultdict(list)
    for number, words in enumerate(texts):
        for pair in set(pairwise(words)):
            holders[pair].append(number)
    for document in evaluation:
        words = masked(document)
        # To compare every two texts would take a minute.
        shared = Counter(number for pair in set(pairwise(words)) for number in holders[pair])
        for number, n_pairs in shared.items():
            if n_pairs >= min(2, len(words) - 1) and are_alike(words, texts[number]):
                yield document, training[number]


def read(paths):
    return [document for path in paths for document in read_brackets(path)]


@pytest.mark.parametrize("folder", sorted({path.parent.name for path in ASSETS.glob("*/eval.txt")}))
def test_no_evaluation_text_is_like_a_training_text(folder):
    evaluation, training = read([ASSETS / folder / "eval.txt"]), read(ASSETS.glob("*/train*.txt"))
    assert evaluation and training
    pairs = near_copies(evaluation, training)
    assert [f"{a.name}: {text_of(a)} ~ {text_of(b)}" for a, b in pairs] == []


@pytest.mark.parametrize(
    ("text", "is_copy"),
    [
        ("[Ines|1] sold the van to a dealer, and [she|1] regrets it.", True),
        ("[Omar Haddad|1] sold the van to a dealer and [he|1] regrets it!", True),
        ("[Omar|1] sold the boat to a cousin, but [he|1] regrets it.", True),
        (
            "Long ago, when petrol was dear, a friend of ours sold the van to a dealer in Hull.",
            True,
        ),
        ("[Omar|1] wishes that [he|1] still had a van.", False),
    ],
)
def test_a_copy_is_found_under_other_names_and_with_small_changes(tmp_path, text, is_copy):
    path = tmp_path / "cases.txt"
    path.write_text(f"[Ines|1] sold the van to a dealer, and [she|1] regrets it.\n{text}")
    original, other = read_brackets(path)
    assert any(near_copies([other], [original])) == is_copy
