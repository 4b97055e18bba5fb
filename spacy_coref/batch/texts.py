"""The texts in an input, one at a time."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from spacy_coref.annotations.corpora import read_documents
from spacy_coref.batch.inputs import MAX_LINE_CHARACTERS, Input
from spacy_coref.batch.report import Report
from spacy_coref.document import MAX_CHARACTERS, CorefError, Document
from spacy_coref.formats.markup import NONE
from spacy_coref.formats.source import check_text
from spacy_coref.formats.spacing import text_of
from spacy_coref.pipeline.long_runs import MAX_STRETCH_CHARACTERS, check_runs

BATCH_SIZE = 32
# A batch ends early at this length, so that long texts are not held in memory together.
_BATCH_CHARACTERS = 20_000
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Text:
    text: str
    name: str
    place: str  # as an error gives it
    record: dict[str, Any]  # the JSON fields that its result is added to
    size: int  # about how much of the input it takes up, for the progress bar
    document: Document | None = None  # its tokens and speakers, if it is from a corpus
    markup: str = NONE


def read_texts(source: Input, report: Report) -> Iterator[Text]:
    """A bad JSON record is reported and the rest are read. A bad file raises."""
    if source.format == "parquet":
        raise CorefError(f"{source} is Parquet, which `predict` and `resolve` read with --ray.")
    if source.format == "text":
        yield _read_text(source)
    elif source.format == "records":
        yield from _read_records(source, report)
    else:
        yield from _read_corpus(source)


def batches(texts: Iterable[Text], size: int = BATCH_SIZE) -> Iterator[list[Text]]:
    batch: list[Text] = []
    n_characters = 0
    try:
        for text in texts:
            if batch and len(text.text) > MAX_STRETCH_CHARACTERS:  # the model may refuse it
                yield batch
                batch, n_characters = [], 0
            batch.append(text)
            n_characters += len(text.text)
            if len(batch) == size or n_characters >= _BATCH_CHARACTERS:
                yield batch
                batch, n_characters = [], 0
    except (CorefError, OSError):
        if batch:  # what came before the fault is still done
            yield batch
        raise
    if batch:
        yield batch


def check_line(source: Input, number: int, line: str) -> None:
    """Raise if the line shows that the whole file is at fault."""
    if number == 1 and "\0" in line:
        check_text("\0", source)
    if number == 1 and ((content := _content(line)) == "{" or content.startswith("[")):
        raise CorefError(f"{source} is not JSON lines. Put one object on each line.")
    if len(line) >= MAX_LINE_CHARACTERS:
        raise CorefError(
            f"{source}, line {number} is over {MAX_LINE_CHARACTERS:,} characters. Split it."
        )


def read_line(name: str, number: int, line: str, field: str, markup: str) -> Text | None:
    """None for a blank line."""
    place = f"{name}, line {number}"
    check_text(line, name, number)
    if not (content := _content(line)):
        return None
    try:
        record = json.loads(content)
    except (ValueError, RecursionError) as error:
        reason = getattr(error, "msg", error)
        raise CorefError(f"{place}: not JSON ({reason}). Put one object on each line.") from None
    if not isinstance(record, dict):
        raise CorefError(f'{place}: not a JSON object. Write it as {{"{field}": "..."}}.')
    return read_record(record, field, place, markup, len(content))


def read_record(record: dict[str, Any], field: str, place: str, markup: str, size: int = 0) -> Text:
    if field not in record:
        raise CorefError(
            f"{place}: there is no field {field!r} among {list(record)}. "
            "Name the field that holds the text with --field."
        )
    text = record[field]
    if not isinstance(text, str):
        raise CorefError(
            f"{place}: {field!r} is {json.dumps(text, default=repr):.40}. Make it a string."
        )
    if bad := _SURROGATE.search(text):
        raise CorefError(f"{place}: {bad[0]!a} is half of a character. Complete or remove it.")
    _check_limits(text, place, markup)
    names = (record[key] for key in ("doc_key", "doc_id", "id", "name") if key in record)
    return Text(text, str(next(names, place)), place, record, size, markup=markup)


def _read_text(source: Input) -> Text:
    with source.open() as file:
        text = ("".join(source.head) + file.read(MAX_CHARACTERS + 2)).removeprefix("\ufeff")
    name = str(source)
    check_text(text, name)
    _check_limits(text, name, source.markup)
    key = {} if source.stdin else {"doc_key": source.document_name}
    record = {"source": str(source.path), **key, source.field: text}
    return Text(text, name, name, record, len(text), markup=source.markup)


def _read_records(source: Input, report: Report) -> Iterator[Text]:
    for number, line in enumerate(source.lines(), 1):
        check_line(source, number, line)
        try:
            if text := read_line(str(source), number, line, source.field, source.markup):
                yield text
        except CorefError as error:
            report.error(error)


def _read_corpus(source: Input) -> Iterator[Text]:
    if source.markup != NONE:
        raise CorefError(f"{source} is a corpus, whose tokens are fixed. Leave out --markup.")
    for document in read_documents(
        source.path, source.format, annotated=False, encoding=source.encoding
    ):
        text, place = text_of(document), f"{source}, document {document.name}"
        _check_limits(text, place, NONE)
        record = {"source": str(source.path), "doc_key": document.name, source.field: text}
        yield Text(text, document.name, place, record, len(text), document)


def _content(line: str) -> str:
    # Files that were joined with `cat` have their byte-order marks inside.
    return line.removeprefix("\ufeff").strip()


def _check_limits(text: str, place: str, markup: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise CorefError(
            f"{place}: the text is longer than the limit of {MAX_CHARACTERS:,} characters. "
            "Split it into parts."
        )
    if markup == NONE:  # in markup, an encoded image costs nothing
        check_runs(text, place)
