"""`render`: a self-contained HTML page."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spacy_coref.annotations.corpora import read_documents
from spacy_coref.cli import loading, outputs
from spacy_coref.cli.inputs import FormatOption, Input, find_inputs, first_record
from spacy_coref.cli.job import Job
from spacy_coref.cli.texts import FieldOption
from spacy_coref.document import CorefError, Document
from spacy_coref.formats.files import find_files

if TYPE_CHECKING:
    from spacy.tokens import Doc


def render(
    path: Annotated[
        Path,
        typer.Argument(
            metavar="INPUT", help="A text file, JSON lines, a corpus file, or - for standard input."
        ),
    ],
    output: outputs.OutputOption = None,
    gold: Annotated[
        Path | None, typer.Option(help="Mark the differences from this corpus file or folder.")
    ] = None,
    predict: Annotated[
        bool, typer.Option("--predict", help="Run the model even if the input has clusters.")
    ] = False,
    document: Annotated[
        str | None, typer.Option(help="Show only the corpus document of this name.")
    ] = None,
    format: FormatOption = None,
    field: FieldOption = "text",
    model: loading.ModelOption = None,
    scheme: loading.SchemeOption = None,
    threshold: loading.ThresholdOption = None,
    precision: loading.PrecisionOption = None,
    lang: loading.LangOption = None,
) -> None:
    """Draw a text's clusters as one self-contained HTML page."""
    if path.is_dir():
        raise CorefError(f"{path} is a folder. Give one file for each page.")
    [source] = find_inputs([path], format)
    gold_files = [] if gold is None else find_files(gold)[1]
    destination = outputs.plan_output({source: ".html"}, output, also_read=gold_files)
    settings = loading.Model(model, scheme, threshold, precision, lang)
    job = Job([source], settings, destination, field=field)
    find_gold = None if gold is None else _gold_finder(gold)
    # Whoever chooses a model or one of its settings wants to see what it predicts.
    use_stored = _has_clusters(source) and not predict and settings == loading.Model()

    def named_docs() -> Iterator[tuple[str, Doc]]:
        if not use_stored:
            return ((text.name, doc) for text, doc in job.docs(source, only=document))
        stored = read_documents(path, source.format if source.is_corpus else "fastcoref")
        return ((found.name, _to_doc(found)) for found in stored if document in (None, found.name))

    def process(source: Input) -> None:
        figures = []
        for name, doc in named_docs():
            from spacy_coref.display.page import render_figure, render_page

            gold_doc = None if find_gold is None else _to_doc(find_gold(name, doc.text))
            figures.append(render_figure(doc, name=name, gold=gold_doc))
        if not figures:
            wanted = "text to draw" if document is None else f"document named {document!r}"
            raise CorefError(f"{source} has no {wanted}.")
        job.write(source, render_page(figures, title=document or source.name.name))

    job.run(process)
    job.finish()


def _has_clusters(source: Input) -> bool:
    if source.format in ("records", "jsonl", "e2e"):
        return any(key in first_record(source.path) for key in ("clusters", "predicted_clusters"))
    return source.is_corpus


def _gold_finder(path: Path) -> Callable[[str, str], Document]:
    """Finds by the words, as a text file has no document name. The name settles a tie."""
    by_text = defaultdict(list)
    documents = list(read_documents(path))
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


def _to_doc(document: Document) -> Doc:
    from spacy.lang.en import English
    from spacy.vocab import create_vocab

    from spacy_coref.annotations.documents import to_doc

    return to_doc(document, create_vocab("en", English.Defaults))
