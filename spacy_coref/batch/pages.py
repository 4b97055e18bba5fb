"""Many documents drawn as one self-contained HTML page."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from spacy_coref.annotations.corpora import read_documents
from spacy_coref.batch.inputs import Input, Inputs
from spacy_coref.batch.job import Job
from spacy_coref.batch.model import Model
from spacy_coref.batch.outputs import Output
from spacy_coref.batch.report import JobError, Report
from spacy_coref.batch.texts import check_line
from spacy_coref.document import CorefError, Document
from spacy_coref.formats.files import find_files, format_of
from spacy_coref.formats.jsonl.reader import read_jsonl
from spacy_coref.formats.reading import name_unnamed
from spacy_coref.formats.selection import Selection
from spacy_coref.formats.source import Source, check_text
from spacy_coref.formats.tools.project_export import files_by

if TYPE_CHECKING:
    from markupsafe import Markup
    from spacy.tokens import Doc

_JSON_FORMATS = ("records", "jsonl", "e2e")


def render(
    inputs: Inputs,
    file: Path | str | None = None,
    model: Model | None = None,
    *,
    gold: Path | str | None = None,
    predict: bool = False,
    document: str | None = None,
    selection: Selection | None = None,
    report: Report | None = None,
) -> Report:
    """Draw the inputs' own clusters or, where they have none, the model's.

    gold: a corpus to mark the differences from
    predict: run the model even on input that has clusters
    document: draw only the document of this name
    selection: of what an annotation tool's files hold, in the inputs and in `gold`
    """
    output, model, report = Output(file), model or Model(), report or Report()
    selection = selection or Selection()
    sources = inputs.find(report)
    if selection.annotator is not None:
        theirs = files_by(selection.annotator, (source.path for source in sources))
        sources = [source for source in sources if source.path in theirs]
    if not sources:
        raise CorefError(f"No file is by {selection.annotator!r}. Give --annotator a file's name.")
    gold_files = [] if gold is None else find_files(Path(gold))[1]
    paths = output.plan(dict.fromkeys(sources, ""), also_read=[*gold_files, *model.files])
    job = Job(paths, model, report)
    find_gold = None if gold is None else _gold_finder(Path(gold), inputs.encoding, selection)
    # Whoever chooses a model or one of its settings wants to see what it predicts.
    predict = predict or replace(model, lang=None) != Model()
    figures: list[Markup] = []

    def named_docs(source: Input) -> Iterator[tuple[str, Doc]]:
        if predict or not _has_clusters(source):
            return ((text.name, doc) for text, doc in job.docs(source, only=document))
        stored = (
            found for found in _stored(source, selection, report) if document in (None, found.name)
        )
        return ((found.name, to_plain_doc(found, model.lang or "en")) for found in stored)

    def draw(source: Input) -> None:
        for name, doc in named_docs(source):
            from spacy_coref.display.page import render_figure

            try:
                expected = to_plain_doc(find_gold(name, doc.text), doc.lang_) if find_gold else None
                is_clear = len(sources) == 1 or name.startswith(str(source))
                label = name if is_clear else f"{source}, {name}"
                figures.append(render_figure(doc, name=label, gold=expected))
            except CorefError as error:
                report.error(error)

    n_errors = report.n_errors
    with job.writing(output.path):
        job.each(sources, draw)
        first = Path(inputs.paths[0]).name or sources[0].name.name
        title = sources[0].name.name if len(sources) == 1 else first
        title += f" and {len(inputs.paths) - 1} more" if len(inputs.paths) > 1 else ""
        if figures:
            from spacy_coref.display.page import render_page

            job.write(render_page(figures, title=document or title))
        elif report.n_errors == n_errors:
            wanted = "text to draw" if document is None else f"document named {document!r}"
            report.error(f"There is no {wanted} in {title}.")
    return report


def _is_prodigy(source: Input) -> bool:
    return source.format == "records" and format_of(source.path) == "prodigy"


def _has_clusters(source: Input) -> bool:
    if _is_prodigy(source):
        return True
    if source.format in _JSON_FORMATS:
        return any(key in source.first_record() for key in ("clusters", "predicted_clusters"))
    return source.is_corpus


def _stored(source: Input, selection: Selection, report: Report) -> Iterator[Document]:
    format = "prodigy" if _is_prodigy(source) else source.format
    if format in _JSON_FORMATS:
        return name_unnamed(_good_records(source, report), source.path, source.path)
    return read_documents(source.path, format, encoding=source.encoding, selection=selection)


def _good_records(source: Input, report: Report) -> Iterator[Document]:
    format = "fastcoref" if source.format == "records" else source.format
    for number, line in enumerate(source.lines(), 1):
        check_line(source, number, line)
        try:
            check_text(line, source, number)
            excerpt = [(number, line.removeprefix("\ufeff"))]
            yield from read_jsonl(Source(source.path, format, excerpt=excerpt))
        except CorefError as error:
            report.error(error)


def _gold_finder(
    path: Path, encoding: str | None, selection: Selection
) -> Callable[[str, str], Document]:
    """Finds by the words, as a text file has no document name. The name settles a tie."""
    by_text = defaultdict(list)
    documents = list(read_documents(path, encoding=encoding, selection=selection))
    for document in documents:
        by_text["".join("".join(document.words).split())].append(document)

    def find(name: str, text: str) -> Document:
        same_text = by_text["".join(text.split())]
        same_name = [document for document in same_text or documents if document.name == name]
        # With a near miss, the display goes on to say where the two texts differ.
        if candidates := same_name or same_text or (documents if len(documents) == 1 else []):
            return candidates[0]
        raise CorefError(f"{path} has no document with the text of {name}. Give its gold data.")

    return find


def to_plain_doc(document: Document, lang: str) -> Doc:
    """With the language's vocabulary alone, as its tokenizer may need another package."""
    from spacy.util import get_lang_class
    from spacy.vocab import create_vocab

    from spacy_coref.annotations.documents import to_doc

    try:
        language = get_lang_class(lang)
    except ImportError:
        raise JobError(f"spaCy has no language {lang!r}. Give a language code, or xx.") from None
    return to_doc(document, create_vocab(language.lang, language.Defaults))
