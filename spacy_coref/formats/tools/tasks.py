"""What the tools with tasks in JSON share: reading a task whose shape cannot be trusted."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from spacy_coref.document import CorefError
from spacy_coref.formats.jsonl.reader import name_of


@contextmanager
def reading_task(place: str, tool: str) -> Iterator[None]:
    """Turns a misfit of the task's shape or offsets into an error with its place."""
    try:
        yield
    except (KeyError, TypeError, AttributeError, UnicodeError) as error:
        problem = f"{error} is missing" if isinstance(error, KeyError) else error
        raise CorefError(
            f"{place}: this is not a task of {tool} with spans in a text ({problem}). "
            "Export it again."
        ) from None
    except ValueError as error:
        raise CorefError(f"{place}: {error}") from None


def checked(value: Any, kind: type) -> Any:
    if kind is int and isinstance(value, float) and value.is_integer():
        return int(value)  # a data frame may have turned 4 into 4.0
    if type(value) is not kind:
        raise TypeError(f"{json.dumps(value)[:40]} is no {kind.__name__}")
    if isinstance(value, str):
        value.encode()  # fails on half a surrogate pair
    return value


def task_name(*records: Mapping[str, Any] | None) -> str:
    return checked(next(filter(None, (name_of(record or {}) for record in records)), ""), str)
