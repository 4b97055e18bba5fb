"""The behavioural suite, kind by kind: `python benchmarks/behaviour.py MODEL... [--against OLD]`.

A model is what `evaluate` takes, or a `.json` file that `evaluate --json` wrote for the suite.
The exit status is 1 if a MODEL is below its bar in any kind.
"""

import argparse
import json
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from spacy_coref.document import CorefError
from spacy_coref.formats.brackets import read_brackets

SUITE = Path(__file__).parents[1] / "assets/behaviour/eval.txt"
BAR, FAST_BAR = 90, 80  # percentages of each kind


@dataclass(frozen=True)
class Result:
    model: str
    report: dict[str, Any]  # as `evaluate --json --errors` gives it
    bar: int

    def passes(self, kind: str) -> bool:
        figures = self.report["kinds"][kind]
        return 100 * figures["right"] >= self.bar * figures["cases"]

    def failed(self) -> list[str]:
        return [kind for kind in self.report["kinds"] if not self.passes(kind)]

    def lost(self, old: "Result") -> list[str]:
        """The kinds in which the old weights met this model's bar, and these do not."""
        held = Result(old.model, old.report, self.bar)
        return [kind for kind in self.failed() if held.passes(kind)]


def measure(model: str, bar: int | None, gpu_id: int) -> Result:
    cases = list(read_brackets(SUITE))
    if model.endswith(".json"):
        report = json.loads(Path(model).read_bytes())
        if report.get("kinds", {}).keys() != {case.genre for case in cases}:
            raise CorefError(f"{model} has other kinds than {SUITE}. Evaluate the model again.")
    else:
        from spacy_coref.evaluation.challenges import evaluate_cases
        from spacy_coref.evaluation.predictor import Predictor
        from spacy_coref.metrics.resampling import Resampling

        outcome = evaluate_cases(Predictor(model, gpu_id=gpu_id), cases, Resampling())
        report = {**outcome.figures, "wrong": outcome.wrong()}
    return Result(model, report, bar or (FAST_BAR if Path(model).stem == "en_coref_fast" else BAR))


def table(results: list[Result]) -> str:
    """In Markdown. A star marks a kind that is below the bar."""
    first = results[0].report
    rows = [["Kind", "Cases", *(f"{result.model} " for result in results)]]
    for kind, figures in first["kinds"].items():
        cells = (f"{r.report['kinds'][kind]['right']}{' *'[not r.passes(kind)]}" for r in results)
        rows.append([kind, str(figures["cases"]), *cells])
    totals = (f"{result.report['overall']['right']} " for result in results)
    rows.append(["All", str(first["overall"]["cases"]), *totals])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])])
    lines = ([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])] for row in rows)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+", metavar="MODEL")
    parser.add_argument("--against", metavar="OLD", help="name the kinds lost since these weights")
    parser.add_argument("--bar", type=int, help=f"{BAR}, or {FAST_BAR} for en_coref_fast")
    parser.add_argument("--errors", action="store_true", help="list the texts that were wrong")
    parser.add_argument("--gpu-id", type=int, default=-1)
    options = parser.parse_args(argv)
    old = [measure(options.against, options.bar, options.gpu_id)] if options.against else []
    results = [measure(model, options.bar, options.gpu_id) for model in options.models]
    print(table(old + results), end="\n\n")
    kinds = {case.name: case.genre for case in read_brackets(SUITE)}
    for result in results:
        n_failed, n_kinds = len(result.failed()), len(result.report["kinds"])
        print(f"{result.model} is below {result.bar}% in {n_failed} of {n_kinds} kinds.")
        if old:
            print(f"  Lost since {options.against}: {', '.join(result.lost(old[0])) or 'none'}")
        for case in result.report.get("wrong", ()) if options.errors else ():
            print(f"  {kinds.get(case['id'])} {case['id']}: {case['text']!r} {case['clusters']}")
    return int(any(result.failed() for result in results))


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except (CorefError, OSError) as error:
        sys.exit(f"Error: {error}")
