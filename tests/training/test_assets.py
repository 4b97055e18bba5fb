import runpy
import zipfile
from pathlib import Path

import pytest

SCRIPT = runpy.run_path(str(Path(__file__).parents[2] / "scripts/unpack_assets.py"))
CHECKSUM = SCRIPT["digest"]({"data/a.tsv": b"right"})


def unpack(folder, content):
    with zipfile.ZipFile(folder / "gap.zip", "w") as archive:
        archive.writestr("gap-83135f2/data/a.tsv", content)
        archive.writestr("gap-83135f2/README.md", "not needed")
    SCRIPT["unpack"](folder / "gap", r"data/\w+\.tsv", CHECKSUM)


def test_the_files_that_are_needed_are_unpacked(tmp_path):
    unpack(tmp_path, "right")
    assert list((tmp_path / "gap").rglob("*.*")) == [tmp_path / "gap/data/a.tsv"]


def test_another_version_is_refused_and_leaves_nothing(tmp_path):
    with pytest.raises(SystemExit, match="not the version"):
        unpack(tmp_path, "wrong")
    assert not (tmp_path / "gap").exists()


def test_a_missing_archive_is_told_how_to_fetch_it(tmp_path):
    with pytest.raises(SystemExit, match="spacy project assets"):
        SCRIPT["unpack"](tmp_path / "gap", ".*", CHECKSUM)
