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
from typer.testing import CliRunner

from spacy_coref.batch import Inputs, Model, Report
from spacy_coref.batch.fields import Predict, Resolve
from spacy_coref.batch.ray.job_folder import JobFolder
from spacy_coref.batch.ray.shards import plan_shards
from spacy_coref.batch.ray.worker import Result, Work, Worker
from spacy_coref.cli import app
from spacy_coref.document import CorefError

TEXTS = ["Ines sold the van. She missed it.", "", "Omar rang his sister. She thanked him."]


def records(start, n):
    """Padded, so that a few texts make several shards."""
    return [{"id": i, "text": TEXTS[i % 3], "notes": "é" * 2000} for i in range(start, start + n)]


def lines(rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def source_at(path):
    [source] = Inputs(path).find(Report())
    return source


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def command(*arguments):
    return [sys.executable, "-m", "spacy_coref", *map(str, arguments)]


def test_two_workers_equal_one_process_though_one_is_killed(saved_tiny, tmp_path):
    (data := tmp_path / "in").mkdir()
    (data / "a.jsonl").write_text(lines(records(0, 5)) + "{oops\n" + lines(records(5, 5)), "utf-8")
    (data / "b.jsonl").write_text(lines(records(10, 6000)), "utf-8")
    (data / "empty.jsonl").touch()
    predict = command("predict", data, "--model", saved_tiny, "--output-dir")
    run(*predict[3:], tmp_path / "one")
    table = pyarrow.Table.from_pylist([*records(10, 200), {"id": -1, "text": None}])
    parquet.write_table(table, data / "c.parquet", row_group_size=150)

    (data / "README.md").write_text("Posts")
    out = data / "resolved"
    job = subprocess.Popen([*predict, out, "--workers", "2"], stderr=subprocess.PIPE, text=True)
    while job.poll() is None and not (out / "a.jsonl").exists():
        time.sleep(0.02)
    family = psutil.Process(job.pid).children(recursive=True)
    assert not [child for child in family if "dashboard.py" in "".join(child.cmdline())]
    next(child for child in family if "MapWorker" in "".join(child.cmdline())).kill()
    assert not (out / "b.jsonl").exists()
    assert "set aside" in job.communicate(timeout=400)[1]
    assert job.returncode == 1

    for name in ("a.jsonl", "b.jsonl", "empty.jsonl"):
        assert (out / name).read_bytes() == (tmp_path / "one" / name).read_bytes()
    expected = [json.loads(line) for line in (out / "b.jsonl").read_bytes().splitlines()]
    assert [record["id"] for record in expected] == list(range(10, 6010))
    assert expected[2]["clusters"]
    rows = parquet.read_table(out / "c.parquet").to_pylist(maps_as_pydicts="strict")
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
    assert parquet.read_table(out / "c.parquet").to_pylist(maps_as_pydicts="strict") == rows


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_shards_hold_each_line_once_under_its_number(tmp_path, ending, encoding):
    written = [json.dumps(record) for record in records(0, 40)]
    (path := tmp_path / "a.jsonl").write_bytes(ending.join(written).encode(encoding))
    shards = plan_shards(source_at(path))
    found = [pair for shard in shards for pair in enumerate(shard.lines(None), shard.first)]
    assert len(shards) > 2
    assert [(n, line.removeprefix("\ufeff")) for n, line in found] == list(enumerate(written, 1))


def test_a_file_is_finished_only_once_written_whole_and_until_its_input_changes(tmp_path):
    (path := tmp_path / "a.jsonl").write_text(lines(records(0, 1)), "utf-8")
    source = source_at(path)
    folder = JobFolder(tmp_path / "out", Work(Predict(), Model(), "text"))
    with pytest.raises(OSError, match="unreadable"):
        folder.write(source, [Result(b"1\n"), Result(error=OSError("unreadable"))])
    assert not folder.is_finished(source)
    folder.write(source, [Result(b"1\n"), Result(b"2\n")])
    assert folder.is_finished(source)
    with pytest.raises(CorefError, match="other settings"):
        JobFolder(tmp_path / "out", Work(Resolve({}), Model(), "text"))
    assert not (tmp_path / "out/_rejected").exists()
    os.utime(path, (0, 0))  # as when an older file is moved into its place
    assert not JobFolder(tmp_path / "out", Work(Predict(), Model(), "text")).is_finished(source)


def test_other_parquet_columns_come_through_whole(saved_tiny, tmp_path):
    columns = {
        "text": [TEXTS[0], None, TEXTS[2]],
        "tag": pyarrow.array(list("abc"), pyarrow.string_view()),
        "until": [datetime(9999, 12, 31)] * 3,
    }
    path = tmp_path / "a.parquet"
    parquet.write_table(pyarrow.table(columns), path, use_deprecated_int96_timestamps=True)
    [shard] = plan_shards(source_at(path))
    work = Work(Resolve({}), Model(str(saved_tiny)), "text")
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
def test_what_ray_cannot_do_is_refused_before_it_starts(
    tmp_path, monkeypatch, arguments, content, message
):
    name, *options = arguments.split()
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_bytes(content)
    result = run("resolve", name, *options)
    assert result.exit_code == 1
    assert message in result.stderr


def test_a_file_of_only_bad_records_replaces_nothing(tmp_path):
    (path := tmp_path / "a.jsonl").write_text("{oops")
    folder = JobFolder(tmp_path / "out", Work(Predict(), Model(), "text"))
    (old := tmp_path / "out/a.jsonl").write_text("old")
    with pytest.raises(CorefError, match="every record is bad"):
        folder.write(source_at(path), [Result(b"", rejected=["why\n"])])
    assert (old.read_text(), folder.rejects(source_at(path)).read_text()) == ("old", "why\n")


def test_a_job_of_the_first_release_goes_on(tmp_path):
    settings = (
        '{"command": "Resolve", "field": "text", "fields": {"brackets": true, "descriptions": '
        'false, "first_in_sentence": false, "first_per_entity": false, "min_probability": 0.0}, '
        '"model": {"lang": null, "precision": null, "pretrained": "en_coref_fast", "scheme": null, '
        '"threshold": null}, "version": 1}'
    )
    (out := tmp_path / "out").mkdir()
    (path := tmp_path / "a.jsonl").write_text("{}")
    stamp = json.dumps([str(path), 2, path.stat().st_mtime_ns])
    (out / ".coref-finished").mkdir()
    (out / ".coref-finished/a.jsonl.stamp").write_text(f"{stamp}\n{settings}")
    (out / ".coref-job.json").write_text(settings)
    (out / "a.jsonl").write_text("done")
    result = run(
        "resolve", tmp_path, "--output-dir", out, "--ray", "--brackets", "-m", "en_coref_fast"
    )
    assert (result.exit_code, result.stderr) == (0, f"{path}: finished earlier\n")
