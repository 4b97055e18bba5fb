import re
import runpy
import zipfile
from pathlib import Path

import pytest
import srsly
from weasel.cli.assets import convert_asset_url

ROOT = Path(__file__).parents[2]
SCRIPT = runpy.run_path(str(ROOT / "scripts/unpack_assets.py"))
ASSETS = srsly.read_yaml(ROOT / "project.yml")["assets"]
CHECKSUM = SCRIPT["digest"]({"data/a.tsv": b"right"})


def unpack(folder, content, top="gap-coreference-83135f2"):
    """GitHub's archives have one folder at the top, and an entry for each folder."""
    with zipfile.ZipFile(folder / "gap.zip", "w") as archive:
        archive.mkdir(top)
        archive.mkdir(f"{top}/data")
        archive.writestr(f"{top}/data/a.tsv", content)
        archive.writestr(f"{top}/README.md", "not needed")
    SCRIPT["unpack"](folder / "gap", r"data/\w+\.tsv", CHECKSUM)


def test_each_corpus_has_an_asset():
    assert {asset["dest"] for asset in ASSETS} == {f"assets/{c}.zip" for c in SCRIPT["CORPORA"]}


@pytest.mark.parametrize("url", [a["url"] for a in ASSETS if "github" in a["url"]])
def test_weasel_fetches_the_archive_of_a_fixed_version(url):
    archive = r"https://codeload\.github\.com/[\w-]+/[\w-]+/zip/([0-9a-f]{7,40}|refs/tags/[\w.]+)"
    assert re.fullmatch(archive, convert_asset_url(url))


@pytest.mark.parametrize("top", ["gap-coreference-83135f2", "gum-11.1.0", f"TNE-{'c' * 40}"])
def test_the_files_that_are_needed_are_unpacked(tmp_path, top):
    unpack(tmp_path, "right", top)
    assert list((tmp_path / "gap").rglob("*.*")) == [tmp_path / "gap/data/a.tsv"]


def test_another_version_is_refused_and_leaves_nothing(tmp_path):
    with pytest.raises(SystemExit, match="not the version"):
        unpack(tmp_path, "wrong")
    assert not (tmp_path / "gap").exists()


def test_a_missing_archive_is_told_how_to_fetch_it(tmp_path):
    with pytest.raises(SystemExit, match="spacy project assets"):
        SCRIPT["unpack"](tmp_path / "gap", ".*", CHECKSUM)
