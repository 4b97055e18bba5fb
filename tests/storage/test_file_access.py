"""Saved files under another account, and on a system that cannot replace a mapped file."""

import os
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import spacy

from spacy_coref.document import CorefError
from spacy_coref.storage.catalogue import find_model

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs modes and /proc")


@contextmanager
def without_privileges():
    """root reads any file."""
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)


@pytest.mark.parametrize(("umask", "mode"), [(0o022, 0o644), (0o027, 0o640)])
def test_saved_files_have_the_mode_of_any_new_file(overfitted, tmp_path, umask, mode):
    before = os.umask(umask)
    try:
        overfitted.to_disk(tmp_path)
    finally:
        os.umask(before)
    assert (tmp_path / "neural_coref/encoder/model.safetensors").is_file()
    assert {path.stat().st_mode & 0o777 for path in tmp_path.rglob("*") if path.is_file()} == {mode}


@pytest.mark.parametrize(
    "name",
    [
        "",
        "coref.json",
        "head.safetensors",
        "encoder",
        "encoder/model.safetensors",
        "encoder/tokenizer.json",
    ],
)
def test_an_unreadable_file_is_not_called_damaged(saved_tiny, name):
    component = spacy.load(saved_tiny).get_pipe("neural_coref")
    with TemporaryDirectory() as root:
        folder = shutil.copytree(saved_tiny / "neural_coref", Path(root, "neural_coref"))
        for path in (Path(root), *Path(root).rglob("*")):
            path.chmod(0o755)
        (folder / name).chmod(0)
        with pytest.raises(CorefError) as error, without_privileges():
            component.from_disk(find_model(root))
    assert f"no permission to read {folder / name}." in str(error.value)


def test_on_windows_no_file_of_a_loaded_pipeline_stays_mapped(saved_tiny, tmp_path, monkeypatch):
    folder = shutil.copytree(saved_tiny, tmp_path / "copy")
    component = spacy.load(folder).get_pipe("neural_coref")
    assert str(folder) in Path("/proc/self/maps").read_text()
    other = shutil.copytree(saved_tiny, tmp_path / "other")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        component.from_disk(other / "neural_coref")
    assert str(other) not in Path("/proc/self/maps").read_text()
