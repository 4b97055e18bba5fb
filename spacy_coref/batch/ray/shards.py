"""Parts of input files, each small enough for one worker to do in about a minute."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow
from pyarrow import parquet

from spacy_coref.batch.inputs import MAX_LINE_CHARACTERS, Input
from spacy_coref.batch.texts import check_line
from spacy_coref.document import CorefError
from spacy_coref.formats.source import Source

_SHARD_BYTES = 100_000
# Each shard of a row group decodes it from its start.
_MAX_SHARDS_IN_A_GROUP = 128


@dataclass(frozen=True)
class Shard:
    path: Path
    first: int  # the number of its first line or row in the file, from 1
    start: int  # where to seek in JSON lines, or its first row in a Parquet row group
    n_records: int
    row_group: int | None = None

    def lines(self, encoding: str | None) -> list[str]:
        with Source(self.path, encoding=encoding).open() as file:
            file.seek(self.start)
            return [file.readline().rstrip("\r\n") for _ in range(self.n_records)]

    def rows(self) -> Any:
        with _open(self.path) as file:
            if not file.num_row_groups:
                return file.schema_arrow.empty_table()
            # In batches, so that a large row group is never in memory whole.
            kept, place, end = [], 0, self.start + self.n_records
            for batch in file.iter_batches(1024, row_groups=[self.row_group]):
                if place + len(batch) > self.start:
                    kept.append(batch[max(self.start - place, 0) : end - place])
                if (place := place + len(batch)) >= end:
                    break
            return pyarrow.Table.from_batches(kept, file.schema_arrow)


def plan_shards(source: Input) -> list[Shard]:
    """At least one, so that an empty file gets its output too."""
    if source.problem:
        raise CorefError(source.problem)
    path = source.path.resolve()
    if source.format not in ("records", "parquet") or not source.is_file:
        raise CorefError(f"{source} is no file of JSON lines or Parquet, which is what Ray takes.")
    if source.format == "records":
        return list(_cut_lines(source, path)) or [Shard(path, 1, 0, 0)]
    try:
        return list(_cut_rows(source, path)) or [Shard(path, 1, 0, 0, row_group=0)]
    except pyarrow.ArrowException as error:
        raise CorefError(f"{source} cannot be read as Parquet: {error}") from None


def _open(path: Path) -> Any:
    # Spark's timestamps would be read as nanoseconds, in which the year 9999 wraps round.
    return parquet.ParquetFile(
        path, buffer_size=2**20, pre_buffer=False, coerce_int96_timestamp_unit="us"
    )


def _cut_lines(source: Input, path: Path) -> Iterator[Shard]:
    first, start, number, size = 1, 0, 0, 0
    with source.open() as file:
        while line := file.readline(MAX_LINE_CHARACTERS):
            number, size = number + 1, size + len(line)
            check_line(source, number, line)
            if size >= _SHARD_BYTES:
                yield Shard(path, first, start, number + 1 - first)
                first, start, size = number + 1, file.tell(), 0
    if size:
        yield Shard(path, first, start, number + 1 - first)


def _cut_rows(source: Input, path: Path) -> Iterator[Shard]:
    first = 1
    with _open(path) as file:
        if source.field not in file.schema_arrow.names:
            raise CorefError(
                f"{source} has no column {source.field!r} among "
                f"{json.dumps(file.schema_arrow.names)}. "
                "Name the column that holds the text with --field."
            )
        for number in range(file.num_row_groups):
            group = file.metadata.row_group(number)
            size = min(max(1, _SHARD_BYTES * group.num_rows // max(group.total_byte_size, 1)), 2000)
            size = max(size, group.num_rows // _MAX_SHARDS_IN_A_GROUP)
            for start in range(0, group.num_rows, size):
                yield Shard(path, first + start, start, min(size, group.num_rows - start), number)
            first += group.num_rows
