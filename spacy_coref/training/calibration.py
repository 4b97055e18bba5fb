"""Making a link's probability mean what it says, by Platt scaling on held-out documents."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from spacy.training import Example

from spacy_coref.decoding.clusters import NO_ANTECEDENT
from spacy_coref.pipeline.component import NeuralCoref
from spacy_coref.pipeline.gold import read_annotation
from spacy_coref.pipeline.predicting import choose

# With fewer links than this, a fit would be noise.
_MIN_LINKS = 200


def calibrate(component: NeuralCoref, examples: Iterable[Example]) -> None:
    """A link is right if both its ends are gold mentions of one entity."""
    trained = component.trained
    links: dict[str, list[tuple[float, bool]]] = defaultdict(list)
    for example in examples:
        gold = read_annotation(example, component.settings.span_cluster_prefix)
        if gold is None or not gold.complete:
            continue
        scheme = trained.schemes.get(gold.scheme)
        [(_, choices)] = choose(
            trained, [example.predicted], replace(component.settings, scheme=scheme.name)
        )
        labels = [gold.mentions.get((start, end)) for start, end in choices.spans.tolist()]
        for mention, antecedent in enumerate(choices.links()):
            if antecedent != NO_ANTECEDENT:
                is_right = labels[mention] is not None and labels[mention] == labels[antecedent]
                links[scheme.name].append((choices.log_odds[mention], is_right))
    for name, own in links.items():
        if len(own) >= _MIN_LINKS:
            trained.schemes.known[name].calibration = fit_platt(*np.array(own).T)


def fit_platt(log_odds: NDArray, right: NDArray) -> tuple[float, float]:
    """The slope and intercept that make the outcomes likeliest. The order of links is kept."""

    def loss(line: NDArray) -> float:
        scaled = line[0] * log_odds + line[1]
        return float(np.mean(np.logaddexp(0, scaled) - right * scaled))

    slope, intercept = minimize(loss, [1.0, 0.0], bounds=[(0.01, 10), (-10, 10)]).x
    return round(float(slope), 4), round(float(intercept), 4)
