"""Clusters to read, as JSON lines, or in a corpus file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from spacy_coref.batch.confidence import confidence
from spacy_coref.batch.corpus_predictions import CorpusPredictions
from spacy_coref.batch.fields import Predict
from spacy_coref.batch.inputs import Input, Inputs
from spacy_coref.batch.job import Job
from spacy_coref.batch.model import Model
from spacy_coref.batch.outputs import Output, heading, json_line
from spacy_coref.batch.ray import Workers
from spacy_coref.batch.report import Report, printable
from spacy_coref.batch.texts import Text
from spacy_coref.document import CorefError
from spacy_coref.formats.files import FOLDER_FORMATS, TOOL_FORMATS, format_in_name, is_json
from spacy_coref.formats.staging import STANDARD_STREAM

if TYPE_CHECKING:
    from spacy_coref.view import CorefView


def predict(
    inputs: Inputs,
    output: Output | None = None,
    model: Model | None = None,
    *,
    to_format: str | None = None,
    least_sure_first: bool = False,
    batch_size: int | None = None,
    workers: Workers | None = None,
    report: Report | None = None,
) -> Report:
    """Find the clusters in texts or in corpus files. With `workers`, the job runs on Ray.

    to_format: the corpus format of the output, if its name does not tell
    least_sure_first: order the results by the mean probability of their links
    """
    output, model, report = output or Output(), model or Model(), report or Report()
    _check_options(output, workers, to_format, least_sure_first)
    sources, fields = output.find_inputs(inputs, report), Predict()
    if workers:
        return workers.run(sources, output, model, fields, report)
    as_json = output.json_inputs(sources)
    if not output.json and all(_is_own_json(source, output) for source in sources):
        as_json = set()  # these are JSON already, and keep their form
    suffixes = {s: ".jsonl" if s in as_json else s.name.suffix for s in sources}
    paths = output.plan(suffixes, also_read=model.files)
    job = Job(paths, model, report, batch_size)
    corpus = CorpusPredictions(job)

    def result(source: Input, text: Text, view: CorefView) -> str:
        if source in as_json:
            return json_line(text.record, **fields(text, view))
        is_alone = (len(sources) == 1 and not source.is_corpus) or output.folder is not None
        return ("" if is_alone else heading(text.name)) + _listing(view)

    def process(source: Input) -> None:
        if source.is_corpus and source not in as_json:
            corpus.copy(source)
        else:
            for text, view in job.views(source):
                job.write(result(source, text, view))

    readable = [source for source in sources if not source.problem]
    if not to_format and not output.json:
        to_format = _conversion(readable, output.path, must=least_sure_first)
    if to_format:
        corpus.convert(output.path, to_format, least_sure_first=least_sure_first)
    elif least_sure_first:
        _write_in_order(job, output.path, result)
    else:
        if not as_json and output.folder is None:
            _check_one_stream(readable, output.path)
        job.run(process)
    return report


def _check_options(
    output: Output, workers: Workers | None, to_format: str | None, least_sure_first: bool
) -> None:
    if to_format and (
        output.file is None or output.path == STANDARD_STREAM or output.json or workers
    ):
        raise CorefError("--to needs --output, and goes with neither --json nor --ray.")
    has_files = output.folder is not None or workers or to_format in FOLDER_FORMATS
    if least_sure_first and has_files:
        raise CorefError(
            "--least-sure-first needs one output file, as a folder has no order. "
            "Write JSON lines, and convert the first of them."
        )


def _is_own_json(source: Input, output: Output) -> bool:
    if source.format == "label-studio":
        return format_in_name(output.path) != "jsonl" and output.path.suffix.lower() != ".ndjson"
    return source.format in ("jsonl", "e2e", "prodigy")


def _write_in_order(job: Job, path: Path, result: Callable[[Input, Text, CorefView], str]) -> None:
    results: list[tuple[float, str]] = []

    def collect(source: Input) -> None:
        for text, doc in job.docs(source):
            from spacy_coref.view import CorefView

            results.append((confidence(doc), result(source, text, CorefView(doc))))

    with job.writing(path):
        try:
            job.each(job.paths, collect)
        finally:
            job.write("", is_result=False)
            for _, own in sorted(results, key=lambda pair: pair[0]):
                job.write(own)


def _conversion(inputs: list[Input], output: Path, *, must: bool) -> str | None:
    """The format to convert to, if any. One that `must` be converted is never just copied."""
    wanted, formats = format_in_name(output), {source.format for source in inputs}
    own = {"label-studio": wanted is None and is_json(output), "prodigy": wanted == "jsonl"}
    if len(formats) == 1 and own.get(format := formats.pop()):
        return format if must or len(inputs) > 1 else None
    if wanted == "jsonl":  # a corpus keeps its tokens, and raw texts get character offsets
        copied = () if must else ("jsonl", "e2e")
        return wanted if all(s.is_corpus and s.format not in copied for s in inputs) else None
    can_join = len(inputs) == 1 or wanted in ("conll", "conllu")
    return wanted if must or not can_join or any(s.format != wanted for s in inputs) else None


def _check_one_stream(inputs: list[Input], output: Path) -> None:
    formats = sorted({source.format for source in inputs})
    if len(formats) > 1 or (len(inputs) > 1 and formats[0] in ("brat", "spacy", *TOOL_FORMATS)):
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
        name = printable(cluster.name)
        if cluster.parts:
            name += f" ({' + '.join(str(part.index + 1) for part in cluster.parts)})"
        counts = Counter(printable(mention.text) for mention in cluster.mentions)
        forms = (f"[{form}]×{n}" if n > 1 else f"[{form}]" for form, n in counts.items())
        lines.append(f"{number}. {name}: {' '.join(forms)}\n")
    return "".join(lines) or "No clusters.\n"
