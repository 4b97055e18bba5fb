"""What a worker does with a shard. It only reads, so a shard can safely be done again."""

import json
import pickle
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import pyarrow

from spacy_coref.cli.distributed.columns import TYPES
from spacy_coref.cli.distributed.shards import Shard
from spacy_coref.cli.fields import Fields
from spacy_coref.cli.loading import LoadingError, Model
from spacy_coref.cli.outputs import json_line
from spacy_coref.cli.texts import Text, batches, read_line, read_record
from spacy_coref.document import CorefError
from spacy_coref.formats.jsonl.records import VERSION, VERSION_KEY


@dataclass(frozen=True)
class Work:
    fields: Fields
    model: Model
    field: str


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
        except (LoadingError, OSError) as error:
            result.error = error
        except pyarrow.ArrowException as error:
            result.error = CorefError(f"Its Parquet data cannot be read: {error}")
        return {"result": pickle.dumps(result)}

    def _lines(self, shard: Shard, result: Result) -> bytes:
        texts = []
        for number, line in enumerate(shard.lines(), shard.first):
            try:
                if text := read_line(shard.path.name, number, line, self.work.field):
                    texts.append(text)
            except CorefError as error:
                result.rejected.append(_rejection(error, line=number, record=line))
        lines = (json_line(text.record, **fields) for text, fields in self._resolve(texts))
        return "".join(lines).encode(errors="backslashreplace")

    def _rows(self, shard: Shard, result: Result) -> Any:
        table, name = shard.rows(), self.work.field
        texts, kept, start = [], [], 0
        for place, value in enumerate(table[name]):
            number = shard.first + place
            try:
                texts.append(read_record({name: value.as_py()}, name, f"row {number}"))
            except (CorefError, UnicodeDecodeError) as error:
                result.rejected.append(_rejection(error, row=number))
                kept.append(table.slice(start, place - start))
                start = place + 1
        found = [fields | {VERSION_KEY: VERSION} for _, fields in self._resolve(texts)]
        added = (*self.work.fields.names, VERSION_KEY)
        # Slices, as not every type of column can be filtered.
        table = pyarrow.concat_tables([*kept, table.slice(start)])
        table = table.drop_columns([name for name in added if name in table.column_names])
        for name in added:
            table = table.append_column(
                name, pyarrow.array([f.get(name) for f in found], TYPES[name])
            )
        return table

    def _resolve(self, texts: list[Text]) -> Iterator[tuple[Text, dict[str, Any]]]:
        from spacy_coref.view import CorefView

        for batch in batches(texts):
            nlp = self.work.model.nlp
            with nlp.memory_zone():
                for text, doc in zip(batch, nlp.pipe(text.text for text in batch), strict=True):
                    yield text, self.work.fields(text, CorefView(doc))


def _rejection(error: Exception, **place: object) -> str:
    return json.dumps({**place, "reason": str(error), VERSION_KEY: VERSION}) + "\n"
