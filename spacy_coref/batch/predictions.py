"""Clusters to read, as JSON lines, or in a corpus file."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from spacy_coref.batch.corpus_predictions import CorpusPredictions
from spacy_coref.batch.fields import Predict
from spacy_coref.batch.inputs import Input, Inputs
from spacy_coref.batch.job import Job
from spacy_coref.batch.model import Model
from spacy_coref.batch.outputs import Output, heading, json_line
from spacy_coref.batch.ray import Workers
from spacy_coref.batch.report import Report, printable
from spacy_coref.document import CorefError
from spacy_coref.formats.files import format_in_name
from spacy_coref.formats.staging import STANDARD_STREAM

if TYPE_CHECKING:
    from spacy_coref.view import CorefView


def predict(
    inputs: Inputs,
    output: Output | None = None,
    model: Model | None = None,
    *,
    batch_size: int | None = None,
    workers: Workers | None = None,
    report: Report | None = None,
) -> Report:
    """Find the clusters in texts or in corpus files. With `workers`, the job runs on Ray."""
    output, model, report = output or Output(), model or Model(), report or Report()
    sources, fields = output.find_inputs(inputs, report), Predict()
    if workers:
        return workers.run(sources, output, model, fields, report)
    as_json = output.json_inputs(sources)
    if not output.json and all(source.format in ("jsonl", "e2e") for source in sources):
        as_json = set()  # these are JSON lines already, and keep their tokens
    paths = output.plan({s: ".jsonl" if s in as_json else s.name.suffix for s in sources})
    job = Job(paths, model, report, batch_size)
    corpus = CorpusPredictions(job)

    def process(source: Input) -> None:
        if source.is_corpus and source not in as_json:
            corpus.copy(source)
            return
        for text, view in job.views(source):
            if source in as_json:
                job.write(json_line(text.record, **fields(text, view)))
            elif len(sources) > 1 and output.folder is None:
                job.write(heading(text.name) + _listing(view))
            else:
                job.write(_listing(view))

    readable = [source for source in sources if not source.problem]
    if not output.json and _needs_conversion(readable, output.path):
        corpus.convert(output.path)
    else:
        if not as_json and output.folder is None:
            _check_one_stream(readable, output.path)
        job.run(process)
    return report


def _needs_conversion(inputs: list[Input], output: Path) -> bool:
    wanted = format_in_name(output)
    if wanted is None:
        return False
    if wanted == "jsonl":  # a corpus keeps its tokens, and raw texts get character offsets
        return all(s.is_corpus and s.format not in ("jsonl", "e2e") for s in inputs)
    can_join = len(inputs) == 1 or wanted in ("conll", "conllu")
    return not can_join or any(source.format != wanted for source in inputs)


def _check_one_stream(inputs: list[Input], output: Path) -> None:
    formats = sorted({source.format for source in inputs})
    if len(formats) > 1 or (len(inputs) > 1 and formats[0] in ("brat", "spacy")):
        raise CorefError(
            f"The results for these inputs ({', '.join(formats)}) do not fit in one file. "
            "Use --output-dir or --json."
        )
    if formats == ["spacy"] and output == STANDARD_STREAM:
        raise CorefError("A DocBin is binary. Name a file with --output, or use --json.")


def _listing(view: CorefView) -> str:
    """A line for each cluster: `1. Ines: [Ines] [she]×2`."""
    lines = []
    for number, cluster in enumerate(view.clusters, 1):
        name = printable(cluster.main.text)
        if cluster.parts:
            name += f" ({' + '.join(str(part.index + 1) for part in cluster.parts)})"
        counts = Counter(printable(mention.text) for mention in cluster.mentions)
        forms = (f"[{form}]×{n}" if n > 1 else f"[{form}]" for form, n in counts.items())
        lines.append(f"{number}. {name}: {' '.join(forms)}\n")
    return "".join(lines) or "No clusters.\n"
