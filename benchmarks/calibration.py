"""How far link probabilities can be trusted: `python benchmarks/calibration.py CORPUS [MODEL]`.

CORPUS is a `.spacy` file, read as raw text. A link is right if its ends are gold mentions of one
entity. Recall is right links over the links that the gold entities need.
"""

import sys
from collections.abc import Iterator
from itertools import starmap
from pathlib import Path

import numpy as np
import spacy
from spacy.training import Example

from spacy_coref.annotations.clusters import DEFAULT_PREFIX, get_clusters
from spacy_coref.pipeline.gold import read_annotation
from spacy_coref.training.calibration import fit_platt
from spacy_coref.training.corpus import make_corpus

N_BINS = 10
THRESHOLDS = (0.0, 0.5, 0.7, 0.9)


def judged_links(example: Example) -> Iterator[tuple[float, bool]]:
    gold = read_annotation(example, DEFAULT_PREFIX).mentions
    for cluster in get_clusters(example.predicted):
        for span, link in zip(cluster.spans, cluster.links, strict=True):
            if link:
                is_right = span in gold and gold[span] == gold.get(cluster.spans[link.antecedent])
                yield link.probability, is_right


def calibration_error(probabilities: np.ndarray, right: np.ndarray) -> float:
    bins = np.minimum((probabilities * N_BINS).astype(int), N_BINS - 1)
    return np.abs(np.bincount(bins, probabilities - right)).sum() / len(right)


def refitted(own: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The links `own`, with their probabilities scaled as the links `other` would have it."""

    def log_odds(links: np.ndarray) -> np.ndarray:
        return np.log((links[:, 0] + 1e-4) / (1 - links[:, 0] + 1e-4))

    slope, intercept = fit_platt(log_odds(other), other[:, 1])
    return np.stack([1 / (1 + np.exp(-slope * log_odds(own) - intercept)), own[:, 1]], axis=1)


def main(corpus: str, model: str = "en_coref_base") -> None:
    nlp = spacy.blank("en")
    nlp.add_pipe("neural_coref", config={"pretrained": model})
    examples = list(make_corpus(Path(corpus))(nlp))
    list(nlp.pipe(example.predicted for example in examples))
    by_document = [np.array(list(judged_links(example))).reshape(-1, 2) for example in examples]
    probabilities, right = np.concatenate(by_document).T
    print(f"{len(right):,} links, calibration error {calibration_error(probabilities, right):.3f}")

    # The model's own scaling may have been fitted on this very corpus.
    halves = np.concatenate(by_document[::2]), np.concatenate(by_document[1::2])
    held_out = np.concatenate(list(starmap(refitted, (halves, halves[::-1]))))
    print(f"Each half scaled by a fit to the other: {calibration_error(*held_out.T):.3f}")

    needed = sum(len(c.spans) - 1 for example in examples for c in get_clusters(example.reference))
    for threshold in THRESHOLDS:
        kept = right[probabilities >= threshold]
        print(
            f"threshold {threshold}: precision {kept.mean():.1%}, recall {kept.sum() / needed:.1%}"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
