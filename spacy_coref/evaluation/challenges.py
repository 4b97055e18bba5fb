"""Test sets that ask one question of each short text: GAP, WinoBias and bracketed cases."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from scipy.stats import binomtest

from spacy_coref.document import Document
from spacy_coref.evaluation.predictor import Predictor, Request
from spacy_coref.evaluation.responses import Characters, character_clusters
from spacy_coref.formats.gap import GapExample
from spacy_coref.formats.spacing import text_of, word_offsets
from spacy_coref.formats.winobias import WinoBiasExample
from spacy_coref.metrics.counts import Counts
from spacy_coref.metrics.parts import Group, count_parts, groups_of, judged, parts_report
from spacy_coref.metrics.resampling import Resampling

GAP_GROUPS = ("overall", "masculine", "feminine")
STEREOTYPES = ("pro", "anti")


@dataclass(frozen=True)
class Outcome:
    figures: dict[str, Any]
    responses: list[Document]
    right: Sequence[bool]

    def wrong(self) -> list[dict[str, Any]]:
        """Each text that the model got wrong, with the clusters that it found."""
        return [
            {"id": response.name, "text": text_of(response), "clusters": _linked_texts(response)}
            for response, right in zip(self.responses, self.right, strict=True)
            if not right
        ]


def evaluate_gap(
    predictor: Predictor, examples: Sequence[GapExample], resampling: Resampling
) -> Outcome:
    """F1 over the pairs of pronoun and name: overall, by gender, and feminine over masculine."""
    responses = predictor.predict([Request(example.id, example.text) for example in examples])
    counts = np.zeros((len(examples), len(GAP_GROUPS), len(Counts._fields)))
    right = []
    for row, example, response in zip(counts, examples, responses, strict=True):
        cluster = _cluster_of(example.pronoun, response)
        chosen = [any(_nested(m, (c.start, c.end)) for m in cluster) for c in example.candidates]
        gold = [candidate.corefers for candidate in example.candidates]
        hits = sum(a and b for a, b in zip(chosen, gold, strict=True))
        groups = [group in ("overall", example.gender) for group in GAP_GROUPS]
        row[groups] = Counts(hits, sum(gold), hits, sum(chosen))
        right.append(chosen == gold)
    total = counts.sum(axis=0)
    scores = [asdict(Counts(*row).score()) for row in total.tolist()]
    figures = {
        "examples": len(examples),
        **dict(zip(GAP_GROUPS, scores, strict=True)),
        "ratio": _gap_figures(total).get("ratio"),
        "intervals": resampling.intervals(counts, _gap_figures),
    }
    return Outcome(figures, responses, right)


def evaluate_winobias(
    predictor: Predictor, examples: Sequence[WinoBiasExample], resampling: Resampling
) -> Outcome:
    """For each type: accuracy on pro- and anti-stereotyped sentences, and pro less anti."""
    requests = [Request(f"{e.type}_{e.stereotype}_{e.number}", e.text) for e in examples]
    responses = predictor.predict(requests)
    right = [
        e.phrase in _cluster_of(e.pronoun, r) for e, r in zip(examples, responses, strict=True)
    ]
    figures = {}
    for kind in sorted({example.type for example in examples}):
        # The two versions of a sentence are resampled together.
        twins: dict[int, np.ndarray] = defaultdict(lambda: np.zeros((len(STEREOTYPES), 2)))
        for example, is_right in zip(examples, right, strict=True):
            if example.type == kind:
                twins[example.number][STEREOTYPES.index(example.stereotype)] += (is_right, 1)
        counts = np.array([twins[number] for number in sorted(twins)])
        figures[kind] = {
            "examples": int(counts[..., 1].sum()),
            **_winobias_figures(counts.sum(axis=0)),
            "intervals": resampling.intervals(counts, _winobias_figures),
        }
    return Outcome(figures, responses, right)


def evaluate_cases(predictor: Predictor, cases: Sequence[Document], _: Resampling) -> Outcome:
    """The share of cases that are wholly right, overall and by kind, which is a case's genre."""
    responses = predictor.predict(
        [Request(case.name, text_of(case), case.scheme) for case in cases]
    )
    pairs = list(zip(cases, responses, strict=True))
    parts = [_count_parts(*pair) for pair in pairs]
    right = [
        _is_solved(*pair) and own.correct == own.in_key == own.in_response
        for pair, own in zip(pairs, parts, strict=True)
    ]
    kinds = defaultdict(list)
    for case, is_right in zip(cases, right, strict=True):
        kinds[case.genre or "(none)"].append(is_right)
    figures = {"overall": _accuracy(right), "kinds": {k: _accuracy(v) for k, v in kinds.items()}}
    return Outcome(figures | parts_report(parts), responses, right)


EVALUATORS: dict[str, Callable[..., Outcome]] = {
    "GAP": evaluate_gap,
    "WinoBias": evaluate_winobias,
    "bracketed cases": evaluate_cases,
}


def _cluster_of(mention: Characters, response: Document) -> list[Characters]:
    return next((cluster for cluster in character_clusters(response) if mention in cluster), [])


def _nested(a: Characters, b: Characters) -> bool:
    return (a[0] <= b[0] and b[1] <= a[1]) or (b[0] <= a[0] and a[1] <= b[1])


def _gap_figures(total: np.ndarray) -> dict[str, float]:
    f1 = {g: Counts(*row).score().f for g, row in zip(GAP_GROUPS, total.tolist(), strict=True)}
    return {**f1, "ratio": f1["feminine"] / f1["masculine"]} if f1["masculine"] else f1


def _winobias_figures(total: np.ndarray) -> dict[str, float]:
    rows = zip(STEREOTYPES, total.tolist(), strict=True)
    figures = {stereotype: right / n for stereotype, (right, n) in rows if n}
    return {**figures, "gap": figures["pro"] - figures["anti"]} if len(figures) == 2 else figures


def _is_solved(case: Document, response: Document) -> bool:
    """Unmarked text is not judged, except that a lone mention may be linked to none of it."""
    entities = character_clusters(case)
    marked = {mention for entity in entities for mention in entity}
    for entity in entities:
        found = set(_cluster_of(entity[0], response))
        is_right = len(found) <= 1 if len(entity) == 1 else found & marked == set(entity)
        if not is_right:
            return False
    return True


def _count_parts(case: Document, response: Document) -> Counts:
    marked = (mention for entity in character_clusters(case) for mention in entity)
    return count_parts(_groups(case), judged(_groups(response), marked))


def _groups(document: Document) -> list[Group]:
    offsets = word_offsets(document)
    return groups_of(document, lambda m: (offsets[m.start][0], offsets[m.end - 1][1]))


def _accuracy(right: Sequence[bool]) -> dict[str, Any]:
    # Wilson's interval, since the bootstrap would put no doubt on 25 right out of 25.
    low, high = binomtest(sum(right), len(right)).proportion_ci(method="wilson")
    return {
        "cases": len(right),
        "right": sum(right),
        "accuracy": sum(right) / len(right),
        "interval": (float(low), float(high)),
    }


def _linked_texts(response: Document) -> list[list[str]]:
    text = text_of(response)
    clusters = character_clusters(response)
    texts = [[text[start:end] for start, end in cluster] for cluster in clusters]
    firsts = {cluster.id: own[0] for cluster, own in zip(response.clusters, texts, strict=True)}
    for cluster, own in zip(response.clusters, texts, strict=True):
        if cluster.parts:
            own.append(" + ".join(firsts[part] for part in cluster.parts))
    return [own for own in texts if len(own) > 1]
