"""What `score` and `compare` were given: a key and its responses, read and paired."""

from collections.abc import Sequence
from pathlib import Path

from spacy_coref.annotations.corpora import read_to_score, require_mentions
from spacy_coref.formats.aligning import share_words
from spacy_coref.metrics.pairing import pair_documents
from spacy_coref.metrics.reports import Rules, ScoredCorpus


def score_files(
    key: Path, responses: Sequence[Path], format: str | None, rules: Rules
) -> list[ScoredCorpus]:
    """Each response, scored against the key."""
    key_documents = read_to_score(key, format)
    require_mentions(key_documents, str(key))
    scored = []
    for path in responses:
        sides = [key_documents, read_to_score(path, format)]
        if rules.match == "exact":  # words that are split again lose their heads
            sides = share_words(*sides)
        pairs = pair_documents(*sides, key_name=str(key), response_name=str(path))
        scored.append(ScoredCorpus.of(pairs, rules))
    return scored
