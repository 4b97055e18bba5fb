"""The unannotated texts that the workflows learn from."""

from collections.abc import Iterator
from pathlib import Path

import srsly

# All are in the training split of LitBank's fold 0. Dorian Gray is kept for evaluation.
NOVELS = (11, 36, 45, 76, 84, 113, 120, 219, 345, 514, 1342, 1400)
_IN_GUM_DEV = "r569"


def novels(corpora: Path) -> Iterator[tuple[str, str]]:
    for number in NOVELS:
        [path] = (corpora / "litbank/original").glob(f"{number}_*.txt")
        yield path.stem, path.read_text(encoding="utf-8")


def news(corpora: Path) -> Iterator[tuple[str, str]]:
    for name in ("dev-v1.1", "test_unlabeled-v1.1"):
        for record in srsly.read_gzip_jsonl(corpora / f"tne/data/{name}.jsonl.gz"):
            if record["id"] != _IN_GUM_DEV:
                yield record["id"], record["text"]
