"""Responses that were saved in files, against a key."""
# ruff: noqa: B008 (the defaults are frozen)

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from spacy_coref.annotations.corpora import read_to_score, require_mentions
from spacy_coref.formats.aligning import share_words
from spacy_coref.formats.selection import Selection
from spacy_coref.metrics.pairing import pair_documents
from spacy_coref.metrics.reports import Details, Rules, ScoredCorpus, compare_responses
from spacy_coref.metrics.resampling import Resampling


def score(
    key: Path | str,
    response: Path | str,
    *,
    format: str | None = None,
    encoding: str | None = None,
    selection: Selection | None = None,
    intervals: bool = False,
    by_genre: bool = False,
    rules: Rules = Rules(),
    details: Details = Details(),
    resampling: Resampling = Resampling(),
) -> dict[str, Any]:
    """Every metric for a response, as `score --json` prints it. Each path is a file or a folder."""
    (scored,) = _score_files(key, [response], format, encoding, selection, rules)
    return scored.report(resampling, details, intervals=intervals, by_genre=by_genre)


def compare(
    key: Path | str,
    a: Path | str,
    b: Path | str,
    *,
    format: str | None = None,
    encoding: str | None = None,
    selection: Selection | None = None,
    rules: Rules = Rules(),
    resampling: Resampling = Resampling(),
) -> dict[str, Any]:
    """Whether two responses differ by more than chance, as `compare --json` prints it."""
    first, second = _score_files(key, [a, b], format, encoding, selection, rules)
    return compare_responses(first, second, resampling)


def _score_files(
    key: Path | str,
    responses: Sequence[Path | str],
    format: str | None,
    encoding: str | None,
    selection: Selection | None,
    rules: Rules,
) -> Iterator[ScoredCorpus]:
    key_documents = read_to_score(Path(key), format, encoding=encoding, selection=selection)
    require_mentions(key_documents, str(key))
    for path in responses:
        sides = [
            key_documents,
            read_to_score(Path(path), format, encoding=encoding, selection=selection),
        ]
        if rules.match == "exact":  # words that are split again lose their heads
            sides = share_words(*sides)
        pairs = pair_documents(*sides, key_name=str(key), response_name=str(path))
        yield ScoredCorpus.of(pairs, rules)
