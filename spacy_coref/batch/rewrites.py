"""Texts with their pronouns replaced."""

from typing import Any

from spacy_coref.batch.fields import Resolve
from spacy_coref.batch.inputs import Input, Inputs
from spacy_coref.batch.job import Job
from spacy_coref.batch.model import Model
from spacy_coref.batch.outputs import Output, heading, json_line
from spacy_coref.batch.ray import Workers
from spacy_coref.batch.report import Report


def resolve(
    inputs: Inputs,
    output: Output | None = None,
    model: Model | None = None,
    *,
    batch_size: int | None = None,
    workers: Workers | None = None,
    report: Report | None = None,
    **options: Any,
) -> Report:
    """Replace the pronouns in texts. The `options` are those of `doc._.coref.resolve`."""
    output, model, report = output or Output(), model or Model(), report or Report()
    sources, fields = output.find_inputs(inputs, report), Resolve(options)
    if workers:
        return workers.run(sources, output, model, fields, report)
    as_json = output.json_inputs(sources)
    suffixes = {s: ".jsonl" if s in as_json else _text_suffix(s) for s in sources}
    paths = output.plan(suffixes, also_read=model.files)
    job = Job(paths, model, report, batch_size)

    def process(source: Input) -> None:
        for text, view in job.views(source):
            results = fields(text, view)
            result = results["resolved_text"]
            if source in as_json:
                result = json_line(text.record, **results)
            elif source.is_corpus or (len(sources) > 1 and output.folder is None):
                result = heading(text.name) + _with_newline(result)
            elif job.writer.is_terminal:
                result = _with_newline(result)
            job.write(result)

    job.run(process)
    return report


def _text_suffix(source: Input) -> str:
    return source.name.suffix if source.format == "text" else ".txt"


def _with_newline(text: str) -> str:
    return text.removesuffix("\n") + "\n"
