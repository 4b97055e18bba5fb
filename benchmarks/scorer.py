"""The scorer's memory, growth and speed against scorch: `python benchmarks/scorer.py`.

Needs `pip install scorch`, and Linux or macOS. Times are CPU seconds, on clusters in memory.
"""

import random
import sys
import time
from collections.abc import Callable
from functools import partial

from memory import peak_mib
from scorch import scores as scorch

from spacy_coref.metrics import score_clusters

Clusters = list[set[int]]
Corpus = list[tuple[Clusters, Clusters]]

SCORCH_METRICS = ("muc", "b_cubed", "ceaf_m", "ceaf_e", "blanc")


def document(n_mentions: int, *, wrong: float = 0.2, seed: int = 0) -> tuple[Clusters, Clusters]:
    """Five mentions to an entity. The response moves some to any other, and drops a few."""
    rng = random.Random(seed)
    n_entities = n_mentions // 5
    key: Clusters = [set() for _ in range(n_entities)]
    response: Clusters = [set() for _ in range(n_entities)]
    for mention in range(n_mentions):
        entity = mention % n_entities
        key[entity].add(mention)
        if rng.random() > 0.05:
            response[rng.randrange(n_entities) if rng.random() < wrong else entity].add(mention)
    return key, [entity for entity in response if entity]


def scattered(n_mentions: int, seed: int) -> Clusters:
    """Entities of uneven sizes. Two such sides are the hardest case for CEAF's pairing."""
    rng = random.Random(seed)
    entities: Clusters = [set() for _ in range(n_mentions // 5)]
    for mention in range(n_mentions):
        rng.choice(entities).add(mention)
    return [entity for entity in entities if entity]


def corpus(n_documents: int) -> Corpus:
    return [document(300, seed=seed) for seed in range(n_documents)]


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def run_scorch(pairs: Corpus) -> None:
    for key, response in pairs:
        for metric in SCORCH_METRICS:
            getattr(scorch, metric)(key, response)


def check_agreement() -> None:
    key, response = document(300)
    ours = score_clusters([(key, response)])
    for metric in SCORCH_METRICS:
        score, theirs = getattr(ours, metric), getattr(scorch, metric)(key, response)
        gaps = (abs(a - b) for a, b in zip((score.r, score.p, score.f), theirs, strict=True))
        if max(gaps) > 1e-9:
            sys.exit(f"{metric} is {score} here and {theirs} in scorch.")


def main() -> None:
    check_agreement()
    # Before scorch is timed, since the peak is that of the whole process.
    print("One document of 50,000 mentions in 10,000 entities")
    for wrong in (0.2, 1.0):
        took = seconds(partial(score_clusters, [document(50_000, wrong=wrong)]))
        print(f"  {wrong:4.0%} moved at random: {took:.2f} s, peak {peak_mib():.0f} MiB")

    print("Growth, with both sides drawn at random")
    for n_mentions in (5_000, 50_000):
        took = seconds(partial(score_clusters, [tuple(scattered(n_mentions, n) for n in (0, 1))]))
        print(f"  {n_mentions:6,} mentions: {took:.2f} s")

    print("Growth, in documents of 300 mentions")
    for n_documents in (100, 400, 1600):
        took = seconds(partial(score_clusters, corpus(n_documents)))
        print(f"  {n_documents:4} documents: {took:.2f} s, {1000 * took / n_documents:.2f} ms each")

    print("Against scorch, which leaves out LEA and mention detection")
    cases = {"100 documents of 300": corpus(100), "1 document of 3,000": [document(3000)]}
    for name, pairs in cases.items():
        ours, theirs = seconds(partial(score_clusters, pairs)), seconds(partial(run_scorch, pairs))
        print(f"  {name} mentions: {ours:.3f} s against {theirs:.2f} s, {theirs / ours:.0f} times")


if __name__ == "__main__":
    main()
