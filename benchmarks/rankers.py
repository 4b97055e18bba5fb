"""Trained rankers side by side: `python benchmarks/rankers.py CORPUS MODEL...`.

CORPUS is a `.spacy` file. Speed is a ratio to the first model's.
"""

import sys

import numpy as np
from spacy.training import Example
from trial import Trial, task_and_gold

from spacy_coref.models.contract import Trained


def reachable(trained: Trained, example: Example) -> tuple[int, int]:
    """How many gold mentions pruning left with a gold antecedent, and how many have one."""
    task, gold = task_and_gold(trained, example)
    [ranking] = trained.model.predict([task]).rankings
    labels = np.array([gold.mentions.get(tuple(span), -1) for span in ranking.spans.tolist()])
    agrees = (labels[ranking.antecedents] == labels[:, None]) & np.isfinite(ranking.scores)
    n_needed = len(gold.mentions) - len(set(gold.mentions.values()))
    return int((agrees.any(1) & (labels >= 0)).sum()), n_needed


def main(corpus: str, *models: str) -> None:
    first_speed = None
    for model in models:
        trial = Trial.run(model, corpus)
        first_speed = first_speed or trial.speed
        recall = np.divide(*np.sum([reachable(trial.trained, e) for e in trial.examples], axis=0))
        print(
            f"{model}: {trial.score}, antecedent recall {recall:.1%}, "
            f"speed {trial.speed / first_speed:.2f}×"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
