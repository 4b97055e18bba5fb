"""Our models against F-coref: `python benchmarks/speed.py PEER_PYTHON CORPUS...`.

PEER_PYTHON is the interpreter of an environment that has fastcoref. A corpus is a `.spacy` file,
GAP's `.tsv` or one `.txt`. Each system runs in a process of its own, on the same cores. Needs Linux
or macOS.

`--plot` also scores each model on all of the first corpus, which must then be a `.spacy` file.
"""

import json
import os
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import spacy
import typer

from spacy_coref import evaluation
from spacy_coref.annotations.docbin import read_docbin
from spacy_coref.formats.gap import read_gap
from spacy_coref.formats.spacing import text_of
from spacy_coref.storage.bundled import bundled_names

PEER = "F-coref"
LABELS = {"peak": "peak memory, MiB", "first": "first result, s", "delay": "one sentence, ms"}
RUNNER = Path(__file__).with_name("speed_runner.py")


def read_texts(path: Path) -> list[str]:
    if path.suffix == ".txt":
        return [path.read_text(encoding="utf-8")]
    if path.suffix == ".tsv":
        return [example.text for example in read_gap(path)]
    return [text_of(document) for document in read_docbin(path)]


def run(python: str, *arguments: object, texts: dict[str, list[str]]) -> dict[str, Any]:
    command, started = [python, str(RUNNER), *map(str, arguments)], time.time()
    done = subprocess.run(command, input=json.dumps(texts), capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    result = json.loads(done.stdout.splitlines()[-1])
    return result | {"first": result["first"] - started}


def figures(result: dict[str, Any], n_words: dict[str, int]) -> dict[str, float]:
    speeds = {f"{name}, words/s": n_words[name] / s for name, s in result["seconds"].items()}
    return speeds | {label: result[key] for key, label in LABELS.items()}


def over_peer(rounds: list[dict[str, dict[str, float]]], name: str, label: str) -> list[float]:
    """The lowest, median and highest of a system's figure over the peer's in the same round."""
    ratios = [own[name][label] / own[PEER][label] for own in rounds]
    return [min(ratios), median(ratios), max(ratios)]


def draw_models(
    path: Path, rounds: list[dict[str, dict[str, float]]], corpus: Path, precision: str
) -> None:
    from speed_plot import draw

    label, ratios, scores = f"{corpus.stem}, words/s", {}, {}
    for name in filter(PEER.__ne__, rounds[0]):
        ratios[name] = over_peer(rounds, name, label)
        result = evaluation.evaluate(name, corpus, settings={"precision": precision})
        scores[name] = 100 * result.report["conll"]
    draw(path, ratios, scores, peer=PEER, corpus=f"{corpus.parent.name}/{corpus.name}")


def main(
    peer_python: str,
    corpora: list[Path],
    model: Annotated[list[str] | None, typer.Option(help="In place of the bundled ones.")] = None,
    precision: str = "auto",
    every: Annotated[int, typer.Option(min=1, help="Take every nth text.")] = 1,
    runs: Annotated[int, typer.Option(min=1, help="How often each system runs.")] = 3,
    plot: Annotated[Path | None, typer.Option(help="Draw accuracy against speed here.")] = None,
) -> None:
    if plot and corpora[0].suffix != ".spacy":
        sys.exit("--plot scores the models on the first corpus, so give a .spacy file first.")
    if plot and not find_spec("matplotlib"):
        sys.exit("--plot needs matplotlib: pip install matplotlib")
    texts = {path.stem: read_texts(path)[::every] for path in corpora}
    tokenizer = spacy.blank("en").tokenizer
    n_words = {name: sum(map(len, tokenizer.pipe(own))) for name, own in texts.items()}
    with TemporaryDirectory() as folder:
        os.environ["SPACY_COREF_CACHE"] = folder
        systems = {PEER: (peer_python, "peer", folder)}
        systems |= {name: (sys.executable, name, precision) for name in model or bundled_names()}
        # Each first run fills a cache, and brings the system's files into memory.
        for name, command in systems.items():
            cold = run(*command, texts={})
            print(f"{name}, empty cache: {cold['first']:.1f} s and {cold['peak']:,.0f} MiB")
        # The systems take turns, so that the machine's drift hits them alike.
        rounds = [
            {
                name: figures(run(*command, texts=texts), n_words)
                for name, command in systems.items()
            }
            for _ in range(runs)
        ]
        del os.environ["SPACY_COREF_CACHE"]
    for name in systems:
        print(name)
        for label in rounds[0][name]:
            value = median(own[name][label] for own in rounds)
            low, middle, high = over_peer(rounds, name, label)
            print(f"  {label}: {value:,.1f}, {middle:.2f}× ({low:.2f} to {high:.2f})")
    if plot:
        draw_models(plot, rounds, corpora[0], precision)


if __name__ == "__main__":
    typer.run(main)
