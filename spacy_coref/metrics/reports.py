"""Scores of documents, with the detail that a paper needs, as plain values ready for JSON."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from spacy_coref.document import CorefError, Document
from spacy_coref.metrics.counts import Counts
from spacy_coref.metrics.errors import error_report
from spacy_coref.metrics.matching import Matched, match_mentions
from spacy_coref.metrics.pairing import Pair, pair_documents
from spacy_coref.metrics.parts import count_parts, groups_of, judged, parts_report
from spacy_coref.metrics.resampling import Resampling
from spacy_coref.metrics.scores import Scores, scores_from_tally, tally

METRICS = tuple(field.name for field in fields(Scores))


@dataclass(frozen=True)
class Rules:
    """The choices that change a score."""

    singletons: bool = True
    match: str = "exact"
    lea_self_links: bool = False


@dataclass(frozen=True)
class Details:
    """What a report holds besides the total."""

    per_document: bool = False
    errors: bool = False
    examples: int = 3  # of each error, for each kind of mention

    def __post_init__(self) -> None:
        if self.examples < 0:
            raise CorefError(f"Cannot show {self.examples} examples. Ask for 0 or more.")


@dataclass(frozen=True)
class ScoredCorpus:
    """The documents are in order of name, so that no sample depends on the order of a file."""

    documents: Sequence[Matched]
    tallies: np.ndarray  # one for each document
    parts: Sequence[Counts]

    @classmethod
    def of(cls, pairs: Iterable[Pair], rules: Rules) -> "ScoredCorpus":
        pairs = sorted(pairs, key=lambda pair: pair[0].name)
        documents = [
            match_mentions(key, response, match=rules.match, singletons=rules.singletons)
            for key, response in pairs
        ]
        tallies = np.array([tally(d.overlap(), rules.lea_self_links) for d in documents])
        parts = [_count_parts(d, pair[1]) for d, pair in zip(documents, pairs, strict=True)]
        return cls(documents, tallies, parts)

    def total(self) -> Scores:
        return scores_from_tally(self.tallies.sum(axis=0))

    def by_document(self) -> dict[str, Any]:
        rows = zip(self.documents, self.tallies, strict=True)
        return {m.document.name: scores_from_tally(counts).to_dict() for m, counts in rows}

    def by_genre(self) -> dict[str, Any]:
        """Nothing, if no document has a genre."""
        genres = defaultdict(list)
        for matched, counts in zip(self.documents, self.tallies, strict=True):
            genres[matched.document.genre or ""].append(counts)
        return {
            genre or "(none)": {
                "documents": len(rows),
                **scores_from_tally(np.sum(rows, axis=0)).to_dict(),
            }
            for genre, rows in sorted(genres.items())
            if any(genres)
        }

    def report(
        self,
        resampling: Resampling,
        details: Details = Details(),
        *,
        intervals: bool = False,
        by_genre: bool = False,
    ) -> dict[str, Any]:
        """The total, and under a key of its own each detail that is asked for."""
        report = self.total().to_dict() | parts_report(self.parts)
        if intervals:
            report["intervals"] = resampling.intervals(self.tallies, _f1_scores)
        if by_genre:
            report["genres"] = self.by_genre()
        if details.per_document:
            report["documents"] = self.by_document()
        if details.errors:
            report["errors"] = error_report(self.documents, details.examples, resampling.seed)
        return report


def score_documents(
    keys: Iterable[Document],
    responses: Iterable[Document],
    *,
    singletons: bool = True,
    match: str = "exact",
    lea_self_links: bool = False,
) -> Scores:
    """Score a corpus, whose documents are paired by name. `match` is "exact" or "head"."""
    rules = Rules(singletons, match, lea_self_links)
    return ScoredCorpus.of(pair_documents(keys, responses), rules).total()


def compare_responses(a: ScoredCorpus, b: ScoredCorpus, resampling: Resampling) -> dict[str, Any]:
    """For each F1: both values, B less A, their intervals, and the p-value of the difference."""

    def figures(totals: np.ndarray) -> dict[str, float]:
        first, second = map(_f1_scores, totals)
        sides = {"a": first, "b": second, "difference": {m: second[m] - first[m] for m in first}}
        return {f"{m} {side}": value for side, row in sides.items() for m, value in row.items()}

    # Side by side, so that each sample takes the same documents from both.
    paired = np.stack([a.tallies, b.tallies], axis=1)
    values, intervals = figures(paired.sum(axis=0)), resampling.intervals(paired, figures)
    names = ("a", "b", "difference")
    return {
        metric: {
            **{name: values[f"{metric} {name}"] for name in names},
            "intervals": {name: intervals[f"{metric} {name}"] for name in names if intervals},
            "p_value": p_value,
        }
        for metric, p_value in resampling.p_values(a.tallies, b.tallies, _f1_scores).items()
    }


def _count_parts(matched: Matched, response: Document) -> Counts:
    key = matched.document
    found = groups_of(response, lambda mention: matched.partners.get(mention, mention))
    if key.partial:
        found = judged(found, (m for cluster in key.clusters for m in cluster.mentions))
    return count_parts(groups_of(key), found)


def _f1_scores(total: np.ndarray) -> dict[str, float]:
    scores = scores_from_tally(total)
    return {**{metric: getattr(scores, metric).f for metric in METRICS}, "conll": scores.conll}
