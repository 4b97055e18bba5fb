"""What a worker does with a shard. It only reads, so a shard can safely be done again."""

import json
import pickle
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import pyarrow

from spacy_coref.batch.fields import Fields
from spacy_coref.batch.model import Model
from spacy_coref.batch.outputs import json_line
from spacy_coref.batch.ray.columns import TYPES
from spacy_coref.batch.ray.shards import Shard
from spacy_coref.batch.texts import Text, batches, read_line, read_record
from spacy_coref.document import CorefError
from spacy_coref.formats.jsonl.records import VERSION, VERSION_KEY
from spacy_coref.formats.markup import NONE


@dataclass(frozen=True)
class Work:
    fields: Fields
    model: Model
    field: str
    encoding: str | None = None
    markup: str = NONE


@dataclass
class Result:
    output: Any = None  # JSON lines as bytes, or an Arrow table
    rejected: list[str] = field(default_factory=list)  # a JSON line for each bad record
    error: CorefError | OSError | None = None


class Worker:
    """Ray keeps an instance in each worker's process, and with it one model."""

    def __init__(self, work: Work) -> None:
        self.work = work

    def __call__(self, row: dict[str, bytes]) -> dict[str, bytes]:
        shard, result = pickle.loads(row["shard"]), Result()
        try:
            read = self._lines if shard.row_group is None else self._rows
            result.output = read(shard, result)
        except (CorefError, OSError) as error:
            result.error = error
        except pyarrow.ArrowException as error:
            result.error = CorefError(f"Its Parquet data cannot be read: {error}")
        return {"result": pickle.dumps(result)}

    def _lines(self, shard: Shard, result: Result) -> bytes:
        lines = dict(enumerate(shard.lines(self.work.encoding), shard.first))
        done, errors = self._run(
            lines,
            lambda n: read_line(shard.path.name, n, lines[n], self.work.field, self.work.markup),
        )
        result.rejected = [_rejection(error, line=n, record=lines[n]) for n, error in errors]
        output = "".join(json_line(text.record, **fields) for text, fields in done)
        return output.encode(errors="backslashreplace")

    def _rows(self, shard: Shard, result: Result) -> Any:
        table, name = shard.rows(), self.work.field
        values = dict(enumerate(table[name], shard.first))
        done, errors = self._run(
            values,
            lambda n: read_record({name: values[n].as_py()}, name, f"row {n}", self.work.markup),
        )
        result.rejected = [_rejection(error, row=n) for n, error in errors]
        found = [fields | {VERSION_KEY: VERSION} for _, fields in done]
        gaps = [-1, *(n - shard.first for n, _ in errors), len(table)]
        added = (*self.work.fields.names, VERSION_KEY)
        # Slices, as not every type of column can be filtered.
        table = pyarrow.concat_tables([table[a + 1 : b] for a, b in pairwise(gaps)])
        table = table.drop_columns([name for name in added if name in table.column_names])
        for name in added:
            table = table.append_column(
                name, pyarrow.array([f.get(name) for f in found], TYPES[name])
            )
        return table

    def _run(
        self, numbers: Iterable[int], read: Callable[[int], Text | None]
    ) -> tuple[list[tuple[Text, dict[str, Any]]], list[tuple[int, Exception]]]:
        """The fields for each good record, and the number and error of each bad one."""
        from spacy_coref.view import CorefView

        texts, number_of = [], {}
        errors: dict[int, Exception] = {}
        for number in numbers:
            try:
                if text := read(number):
                    texts.append(text)
                    number_of[text.place] = number
            except (CorefError, UnicodeDecodeError) as error:
                errors[number] = error

        def refuse(text: Text, error: CorefError) -> None:
            errors[number_of[text.place]] = error

        done = [
            (text, self.work.fields(text, CorefView(doc)))
            for batch in batches(texts)
            for text, doc in self.work.model.run(batch, refuse)
        ]
        return done, sorted(errors.items())


def _rejection(error: Exception, **place: object) -> str:
    return json.dumps({**place, "reason": str(error), VERSION_KEY: VERSION}) + "\n"
