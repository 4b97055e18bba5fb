from concurrent.futures import ThreadPoolExecutor

import pytest

from spacy_coref.runtime.cache import cached


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SPACY_COREF_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_a_result_is_made_once_for_each_key():
    assert [cached(key, text.encode) for key, text in ("ax", "ay", "bz")] == [b"x", b"x", b"z"]


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-1], lambda b: b[:-1] + b"?"])
def test_a_damaged_file_is_made_again(folder, damage):
    cached("a", lambda: b"weights")
    [path] = folder.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert cached("a", lambda: b"again") == cached("a", lambda: b"unused") == b"again"


def test_a_cache_that_cannot_be_written_costs_only_time(folder):
    folder.write_text("a file in its place")
    assert cached("a", lambda: b"weights") == b"weights"


def test_writers_at_once_all_get_a_whole_result(folder):
    content = bytes(range(256)) * 4000
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(lambda _: cached("a", lambda: content), range(32))) == {content}
    assert len(list(folder.iterdir())) == 1


def test_only_a_few_files_stay_and_others_are_left_alone(folder):
    folder.mkdir()
    (folder / "notes.txt").write_text("mine")
    for number in range(12):
        cached(str(number), bytes)
    assert len(list(folder.glob("*.int8"))) == 8
    assert (folder / "notes.txt").exists()


def test_a_file_that_another_process_holds_open_on_windows_costs_only_time(folder, monkeypatch):
    def refuse(*paths):
        raise PermissionError("The file is being used by another process")

    cached("a", lambda: b"weights")
    (folder / "a.int8").write_bytes(b"damaged")
    monkeypatch.setattr("pathlib.Path.replace", refuse)
    assert cached("a", lambda: b"again") == b"again"
    assert [(path.name, path.read_bytes()) for path in folder.iterdir()] == [("a.int8", b"damaged")]
