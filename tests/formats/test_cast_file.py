import pytest

from spacy_coref.document import CorefError
from spacy_coref.formats.cast_file import read_cast_file
from spacy_coref.formats.spreadsheets import to_csv

CAST = {"Zoë Vane": ["Zoë", "Miss Vane"], "-Omar": []}


@pytest.mark.parametrize(
    "data",
    [
        to_csv([("name", "other_names"), *((k, "; ".join(v)) for k, v in CAST.items())]).encode(),
        'Name;Other names;mentions\r\nZoë Vane;"Zoë;Miss Vane";9\r\n;;\r\n-Omar'.encode(
            "utf-8-sig"
        ),
        "name\tother_names\nZoë Vane\tZoë\n-Omar\t\n Zoë Vane \tMiss Vane;\n".encode("utf-16"),
    ],
)
def test_as_cast_writes_it_and_as_spreadsheets_save_it(tmp_path, data):
    (path := tmp_path / "cast.csv").write_bytes(data)
    assert read_cast_file(path) == CAST


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (b"", "line 1: a cast file needs the columns"),
        (b"name,aliases\nClara,Vane", "line 1: a cast file needs the columns"),
        (b"name,other_names\nClara,Vane,Miss Vane", "line 2: more cells than columns"),
        (b"name,other_names\nClara,\n,Vane", "line 3: the character has no name"),
        (b'name,other_names\nClara,"Vane', "line 2: not CSV"),
        (b"name,other_names,version\nClara,,2", "Upgrade"),
        (b"name,other_names\nZo\xeb,", "not UTF-8"),
        (None, "Cannot read the cast file"),
    ],
)
def test_a_bad_file(tmp_path, data, problem):
    if data is not None:
        (tmp_path / "cast.csv").write_bytes(data)
    with pytest.raises(CorefError, match=problem):
        read_cast_file(tmp_path / "cast.csv")
