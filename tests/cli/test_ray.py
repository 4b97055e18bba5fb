"""Jobs on a real local Ray. Each start takes a while, so one test covers several things."""

import json
import os
import pickle
import subprocess
import sys
import time
from datetime import datetime

import pytest

pytest.importorskip("ray", reason="the `ray` extra is not installed")
import psutil
import pyarrow
from pyarrow import parquet

from spacy_coref.cli.distributed.folder import Folder
from spacy_coref.cli.distributed.shards import plan_shards
from spacy_coref.cli.distributed.worker import Result, Work, Worker
from spacy_coref.cli.fields import Predict, Resolve
from spacy_coref.cli.inputs import find_inputs
from spacy_coref.cli.loading import Model
from spacy_coref.document import CorefError

TEXTS = ["Ines sold the van. She missed it.", "", "Omar rang his sister. She thanked him."]


def records(start, n):
    """Padded, so that a few texts make several shards."""
    return [{"id": i, "text": TEXTS[i % 3], "notes": "é" * 2000} for i in range(start, start + n)]


def lines(rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def command(*arguments):
    return [sys.executable, "-m", "spacy_coref", *map(str, arguments)]


def test_two_workers_equal_one_process_though_one_is_killed(saved_tiny, tmp_path):
    (data := tmp_path / "in").mkdir()
    (data / "a.jsonl").write_text(lines(records(0, 5)) + "{oops\n" + lines(records(5, 5)), "utf-8")
    (data / "b.jsonl").write_text(lines(records(10, 6000)), "utf-8")
    (data / "empty.jsonl").touch()
    predict = command("predict", data, "--model", saved_tiny, "--output-dir")
    subprocess.run([*predict, tmp_path / "one"], capture_output=True)
    table = pyarrow.Table.from_pylist([*records(10, 200), {"id": -1, "text": None}])
    parquet.write_table(table, data / "c.parquet", row_group_size=150)

    (data / "README.md").write_text("Posts")
    out = data / "resolved"
    job = subprocess.Popen([*predict, out, "--workers", "2"], stderr=subprocess.PIPE, text=True)
    while job.poll() is None and not (out / "a.jsonl").exists():
        time.sleep(0.02)
    family = psutil.Process(job.pid).children(recursive=True)
    next(child for child in family if "MapWorker" in "".join(child.cmdline())).kill()
    assert not (out / "b.jsonl").exists()
    assert "set aside" in job.communicate(timeout=400)[1]
    assert job.returncode == 1

    for name in ("a.jsonl", "b.jsonl", "empty.jsonl"):
        assert (out / name).read_bytes() == (tmp_path / "one" / name).read_bytes()
    expected = [json.loads(line) for line in (out / "b.jsonl").read_bytes().splitlines()]
    assert [record["id"] for record in expected] == list(range(10, 6010))
    assert expected[2]["clusters"]
    rows = parquet.read_table(out / "c.parquet").to_pylist()
    assert rows == [record | {"split_antecedents": None} for record in expected[:200]]
    rejected = {path.name: json.loads(path.read_text()) for path in (out / "_rejected").iterdir()}
    assert rejected["a.jsonl.rejected"]["record"] == "{oops"
    assert "line 6: not JSON" in rejected["a.jsonl.rejected"]["reason"]
    assert rejected["c.parquet.rejected"]["row"] == 201

    # As if it had been stopped before its last file.
    (out / "c.parquet").unlink()
    written = (out / "b.jsonl").stat().st_mtime_ns
    subprocess.run([*predict, out, "--ray"], capture_output=True, timeout=400)
    assert not (out / "resolved").exists()
    assert (out / "b.jsonl").stat().st_mtime_ns == written
    assert parquet.read_table(out / "c.parquet").to_pylist() == rows


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_shards_hold_each_line_once_under_its_number(tmp_path, ending):
    written = [json.dumps(record) for record in records(0, 40)]
    (path := tmp_path / "a.jsonl").write_bytes(ending.join(written).encode())
    shards = plan_shards(*find_inputs([path], None), "text")
    found = [pair for shard in shards for pair in enumerate(shard.lines(), shard.first)]
    assert found == list(enumerate(written, 1))


def test_a_file_is_finished_only_once_written_whole_and_until_its_input_changes(tmp_path):
    (path := tmp_path / "a.jsonl").write_text(lines(records(0, 1)), "utf-8")
    [source] = find_inputs([path], None)
    folder = Folder(tmp_path / "out", Work(Predict(), Model(), "text"))
    with pytest.raises(OSError, match="unreadable"):
        folder.write(source, [Result(b"1\n"), Result(error=OSError("unreadable"))])
    assert not folder.is_finished(source)
    folder.write(source, [Result(b"1\n"), Result(b"2\n")])
    assert folder.is_finished(source)
    with pytest.raises(CorefError, match="other settings"):
        Folder(tmp_path / "out", Work(Resolve(False, False, False, 0, False), Model(), "text"))
    assert not (tmp_path / "out/_rejected").exists()
    os.utime(path, (0, 0))  # as when an older file is moved into its place
    assert not Folder(tmp_path / "out", Work(Predict(), Model(), "text")).is_finished(source)


def test_other_parquet_columns_come_through_whole(saved_tiny, tmp_path):
    columns = {
        "text": [TEXTS[0], None, TEXTS[2]],
        "tag": pyarrow.array(list("abc"), pyarrow.string_view()),
        "until": [datetime(9999, 12, 31)] * 3,
    }
    path = tmp_path / "a.parquet"
    parquet.write_table(pyarrow.table(columns), path, use_deprecated_int96_timestamps=True)
    [shard] = plan_shards(*find_inputs([path], None), "text")
    work = Work(Resolve(False, False, False, 0, False), Model(str(saved_tiny)), "text")
    result = pickle.loads(Worker(work)({"shard": pickle.dumps(shard)})["result"])
    rows = result.output.to_pylist()
    assert [(row["tag"], row["until"].year) for row in rows] == [("a", 9999), ("c", 9999)]
    assert rows[0]["resolved_text"] == "Ines sold the van. Ines missed the van."
    assert rows[0]["coref_edits"][0]["replacement"] == "Ines"


@pytest.mark.parametrize(
    ("arguments", "content", "message"),
    [
        ("a.jsonl --ray", b"{}", "Give --output-dir"),
        ("a.txt --ray --output-dir out", b"Rain", "no file of JSON lines or Parquet"),
        ("a.jsonl --ray --output-dir out", b"[{}]", "is not JSON lines"),
        ("a.parquet --ray --output-dir out", b"PAR1", "cannot be read as Parquet"),
        ("a.parquet", b"PAR1", "with --ray"),
    ],
)
def test_what_ray_cannot_do_is_refused_before_it_starts(fake_cli, arguments, content, message):
    name, *options = arguments.split()
    assert message in fake_cli(["resolve", name, *options], {name: content}, status=1).stderr
