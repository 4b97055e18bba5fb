import os

import pytest

from spacy_coref.formats.staging import staged


def mode(path):
    return path.stat().st_mode & 0o777


@pytest.mark.parametrize("umask", [0o022, 0o077, 0o002])
def test_new_files_get_the_ordinary_mode_whatever_a_library_gave_them(tmp_path, umask):
    before = os.umask(umask)
    try:
        with staged(tmp_path / "model") as draft:
            (draft / "part").mkdir(parents=True)
            (draft / "part/weights").touch(0o600)
    finally:
        os.umask(before)
    assert mode(tmp_path / "model/part/weights") == 0o666 & ~umask
    assert mode(tmp_path / "model") == 0o777 & ~umask
    assert [path.name for path in tmp_path.iterdir()] == ["model"]


def test_a_replaced_file_keeps_its_mode(tmp_path):
    (path := tmp_path / "private").touch(0o600)
    with staged(path) as draft:
        draft.write_text("new")
    assert (path.read_text(), mode(path)) == ("new", 0o600)
