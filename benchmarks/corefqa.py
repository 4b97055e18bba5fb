"""CorefQA and the cascade beside a span ranker: `python benchmarks/corefqa.py CORPUS MODEL...`.

CORPUS is a `.spacy` file. Each model has a process of its own, and ratios are to the first.
"""

import sys
from concurrent.futures import ProcessPoolExecutor

import numpy as np
from memory import peak_mib
from spacy.training import Example
from trial import Trial, task_and_gold

from spacy_coref.models.bridge import Bridge
from spacy_coref.models.contract import Trained
from spacy_coref.models.packing import Pack
from spacy_coref.models.span_ranker import get_encoder, get_head
from spacy_coref.storage.model_files import COMPANION


def recovered(trained: Trained, example: Example) -> tuple[int, int]:
    """Of the gold mentions that the proposal stage dropped: those in a cluster, and all."""
    if COMPANION in trained.model.attrs:
        trained = trained.model.attrs[COMPANION].trained
    (task, gold), head = task_and_gold(trained, example), get_head(trained.model)
    pack, finder = Pack([task], head.device, {}), head.ranker.finder
    vectors = Bridge(get_encoder(trained.model).predict([task.doc]), head.device, False).words(pack)
    spans, scores = finder.score_all(vectors, pack.tokens)
    kept = spans[finder.keep(spans, scores, pack.tokens)].tolist()
    dropped = set(gold.mentions) - {(pack.places[a], pack.places[b - 1] + 1) for a, b in kept}
    found = {(m.start, m.end) for cluster in task.doc._.coref.clusters for m in cluster}
    return len(dropped & found), len(dropped)


def measure(model: str, corpus: str) -> tuple[str, float, float]:
    trial, peak = Trial.run(model, corpus), peak_mib()
    n_found, n_dropped = np.sum([recovered(trial.trained, e) for e in trial.examples], axis=0)
    return f"{trial.score}, recovered {n_found} of {n_dropped}", trial.speed, peak


def main(corpus: str, *models: str) -> None:
    first = None
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for model in models:
            text, speed, peak = pool.submit(measure, model, corpus).result()
            first = first or (speed, peak)
            print(
                f"{model}: {text}, {speed:,.0f} words/s ({speed / first[0]:.2f}×), "
                f"{peak:,.0f} MiB ({peak / first[1]:.2f}×)",
                flush=True,
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
