import csv

import pytest

from spacy_coref.document import CorefError
from spacy_coref.formats.gap import COLUMNS, read_gap


def gap_text(text):
    row = [0, text, "he", text.index("he"), "A", text.index("A"), True, "B", text.index("B"), False]
    return "\n".join("\t".join(map(str, cells)) for cells in (COLUMNS, row))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\t4\t", "\t3\t", "line 2: the text does not have 'he' at Pronoun-offset '3'"),
        ("True", "yes", "line 2: A-coref is 'yes'"),
        ("A B", "A\tB", "line 2: 11 columns"),
        ("B-coref", "label", "line 1: no column 'B-coref'"),
    ],
)
def test_bad_gap_files(tmp_path, old, new, message):
    (path := tmp_path / "gap.tsv").write_text(gap_text("A B he").replace(old, new))
    with pytest.raises(CorefError, match=message):
        list(read_gap(path))


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_gap_saved_by_a_spreadsheet(tmp_path, quoting):
    (published := tmp_path / "a.tsv").write_text(gap_text('"Go," A told B; he'))
    header, row = (line.split("\t") for line in published.read_text().splitlines())
    with (saved := tmp_path / "b.tsv").open("w", newline="") as file:
        csv.writer(file, "excel-tab", quoting=quoting).writerows([map(str.lower, header), row])
    assert list(read_gap(saved)) == list(read_gap(published)) != []


def test_gap_in_a_named_encoding(tmp_path):
    (path := tmp_path / "gap.tsv").write_text(gap_text("A met B at the café; he"), "cp1252")
    assert [example.text for example in read_gap(path, "cp1252")] == ["A met B at the café; he"]
