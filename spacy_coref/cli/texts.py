"""The texts in an input, one at a time."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Annotated, Any

import typer

from spacy_coref.cli.corpus_files import read_documents
from spacy_coref.cli.inputs import MAX_LINE_CHARACTERS, TEXT_SUFFIXES, Input
from spacy_coref.document import MAX_CHARACTERS, CorefError, Document
from spacy_coref.formats.spacing import text_of

# What bytes that are not UTF-8 decode to, and the NULs of UTF-16 and binary files.
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")
_SURROGATE = re.compile("[\ud800-\udfff]")

FieldOption = Annotated[str, typer.Option(help="The field of a JSON record that holds its text.")]


@dataclass(frozen=True)
class Text:
    text: str
    name: str
    record: dict[str, Any]  # the JSON fields that its result is added to
    size: int  # about how much of the input it takes up, for the progress bar
    document: Document | None = None  # its tokens and speakers, if it is from a corpus


def read_texts(source: Input, field: str, report: Callable[[Exception], None]) -> Iterator[Text]:
    """A bad JSON record goes to `report` and the rest are read. A bad file raises."""
    if source.path.is_dir():
        raise CorefError(
            f"{source} has no files to read. Their names should end in "
            f"{', '.join(TEXT_SUFFIXES)}, .jsonl or the extension of a corpus format."
        )
    if source.format == "text":
        yield _read_text(source, field)
    elif source.format == "records":
        yield from _read_records(source, field, report)
    else:
        for document in read_documents(source.path, source.format, annotated=False):
            text = _within_limit(text_of(document), f"{source}, document {document.name}")
            record = {"source": str(source.path), "doc_key": document.name, field: text}
            yield Text(text, document.name, record, len(text), document)


def _read_text(source: Input, field: str) -> Text:
    with source.open() as file:
        text = "".join(source.head) + file.read(MAX_CHARACTERS + 1)
    if bad := _NOT_TEXT.search(text):
        raise _not_text(source, text.count("\n", 0, bad.start()) + 1, bad[0])
    _within_limit(text, str(source))
    return Text(text, str(source), {"source": str(source.path), field: text}, len(text))


def _read_records(source: Input, field: str, report: Callable[[Exception], None]) -> Iterator[Text]:
    with source.open() as file:
        rest = iter(lambda: file.readline(MAX_LINE_CHARACTERS), "")
        for number, line in enumerate(chain(source.head, rest), 1):
            place = f"{source}, line {number}"
            # Files that were joined with `cat` have their byte-order marks inside.
            content = line.removeprefix("\ufeff").strip()
            if number == 1 and "\0" in line:
                raise _not_text(source, number, "\0")
            if number == 1 and (content == "{" or content.startswith("[")):
                raise CorefError(f"{source} is not JSON lines. Put one object on each line.")
            if len(line) >= MAX_LINE_CHARACTERS:
                raise CorefError(f"{place} is over {MAX_LINE_CHARACTERS:,} characters. Split it.")
            if bad := _NOT_TEXT.search(line):
                report(_not_text(source, number, bad[0]))
            elif content:
                try:
                    yield _parse_record(content, field, place)
                except CorefError as error:
                    report(error)


def _parse_record(line: str, field: str, place: str) -> Text:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        reason = getattr(error, "msg", error)
        raise CorefError(f"{place}: not JSON ({reason}). Put one object on each line.") from None
    if not isinstance(record, dict):
        raise CorefError(f'{place}: not a JSON object. Write it as {{"{field}": "..."}}.')
    if field not in record:
        raise CorefError(
            f"{place}: there is no field {field!r} among {list(record)}. "
            "Name the field that holds the text with --field."
        )
    text = record[field]
    if not isinstance(text, str):
        raise CorefError(f"{place}: {field!r} is {json.dumps(text):.40}. Make it a string.")
    if bad := _SURROGATE.search(text):
        raise CorefError(f"{place}: {bad[0]!a} is half of a character. Complete or remove it.")
    names = (record[key] for key in ("doc_key", "doc_id", "id", "name") if key in record)
    return Text(_within_limit(text, place), str(next(names, place)), record, len(line))


def _within_limit(text: str, place: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise CorefError(
            f"{place}: the text is longer than the limit of {MAX_CHARACTERS:,} characters. "
            "Split it into parts."
        )
    return text


def _not_text(source: Input, line: int, character: str) -> CorefError:
    problem = "this is not UTF-8 text"
    if character == "\0":
        problem = "there is a NUL character, as in UTF-16 or binary data"
    return CorefError(f"{source}, line {line}: {problem}. Save it as plain UTF-8 text.")
