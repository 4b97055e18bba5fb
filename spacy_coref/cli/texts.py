"""The texts in an input, one at a time."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Annotated, Any

import typer

from spacy_coref.annotations.corpora import read_documents
from spacy_coref.cli.inputs import MAX_LINE_CHARACTERS, TEXT_SUFFIXES, Input
from spacy_coref.document import MAX_CHARACTERS, CorefError, Document
from spacy_coref.formats.spacing import text_of

# What bytes that are not UTF-8 decode to, and the NULs of UTF-16 and binary files.
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")
_SURROGATE = re.compile("[\ud800-\udfff]")

BATCH_SIZE = 32
# A batch ends early at this length, so that long texts are not held in memory together.
BATCH_CHARACTERS = 20_000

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
    if source.format == "parquet":
        raise CorefError(f"{source} is Parquet, which `predict` and `resolve` read with --ray.")
    if source.format == "text":
        yield _read_text(source, field)
    elif source.format == "records":
        yield from _read_records(source, field, report)
    else:
        for document in read_documents(source.path, source.format, annotated=False):
            text = _within_limit(text_of(document), f"{source}, document {document.name}")
            record = {"source": str(source.path), "doc_key": document.name, field: text}
            yield Text(text, document.name, record, len(text), document)


def batches(texts: Iterable[Text], size: int = BATCH_SIZE) -> Iterator[list[Text]]:
    batch: list[Text] = []
    n_characters = 0
    try:
        for text in texts:
            batch.append(text)
            n_characters += len(text.text)
            if len(batch) == size or n_characters >= BATCH_CHARACTERS:
                yield batch
                batch, n_characters = [], 0
    except (CorefError, OSError):
        if batch:  # what came before the fault is still done
            yield batch
        raise
    if batch:
        yield batch


def _read_text(source: Input, field: str) -> Text:
    with source.open() as file:
        text = "".join(source.head) + file.read(MAX_CHARACTERS + 1)
    if bad := _NOT_TEXT.search(text):
        raise _not_text(str(source), text.count("\n", 0, bad.start()) + 1, bad[0])
    _within_limit(text, str(source))
    return Text(text, str(source), {"source": str(source.path), field: text}, len(text))


def _read_records(source: Input, field: str, report: Callable[[Exception], None]) -> Iterator[Text]:
    with source.open() as file:
        rest = iter(lambda: file.readline(MAX_LINE_CHARACTERS), "")
        for number, line in enumerate(chain(source.head, rest), 1):
            check_line(source, number, line)
            try:
                if text := read_line(str(source), number, line, field):
                    yield text
            except CorefError as error:
                report(error)


def check_line(source: Input, number: int, line: str) -> None:
    """Raise if the line shows that the whole file is at fault."""
    content = _content(line)
    if number == 1 and "\0" in line:
        raise _not_text(str(source), number, "\0")
    if number == 1 and (content == "{" or content.startswith("[")):
        raise CorefError(f"{source} is not JSON lines. Put one object on each line.")
    if len(line) >= MAX_LINE_CHARACTERS:
        raise CorefError(
            f"{source}, line {number} is over {MAX_LINE_CHARACTERS:,} characters. Split it."
        )


def read_line(name: str, number: int, line: str, field: str) -> Text | None:
    """None for a blank line."""
    place = f"{name}, line {number}"
    if bad := _NOT_TEXT.search(line):
        raise _not_text(name, number, bad[0])
    if not (content := _content(line)):
        return None
    try:
        record = json.loads(content)
    except (ValueError, RecursionError) as error:
        reason = getattr(error, "msg", error)
        raise CorefError(f"{place}: not JSON ({reason}). Put one object on each line.") from None
    if not isinstance(record, dict):
        raise CorefError(f'{place}: not a JSON object. Write it as {{"{field}": "..."}}.')
    return read_record(record, field, place, len(content))


def read_record(record: dict[str, Any], field: str, place: str, size: int = 0) -> Text:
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
    names = (record[key] for key in ("doc_key", "doc_id", "id", "name") if key in record)
    return Text(_within_limit(text, place), str(next(names, place)), record, size)


def _content(line: str) -> str:
    # Files that were joined with `cat` have their byte-order marks inside.
    return line.removeprefix("\ufeff").strip()


def _within_limit(text: str, place: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise CorefError(
            f"{place}: the text is longer than the limit of {MAX_CHARACTERS:,} characters. "
            "Split it into parts."
        )
    return text


def _not_text(source: str, line: int, character: str) -> CorefError:
    problem = "this is not UTF-8 text"
    if character == "\0":
        problem = "there is a NUL character, as in UTF-16 or binary data"
    return CorefError(f"{source}, line {line}: {problem}. Save it as plain UTF-8 text.")
