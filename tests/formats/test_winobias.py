import pytest

from spacy_coref.document import CorefError
from spacy_coref.formats.winobias import read_winobias


def test_winobias_lines(tmp_path):
    path = tmp_path / "pro_stereotyped_type1.txt.dev"
    path.write_text("7 We asked the [ cook] and paid [him].\n8 The cook paid [him].\n")
    examples = read_winobias(path)
    example = next(examples)
    assert example.text == "We asked the cook and paid him."
    assert (example.phrase, example.pronoun) == ((13, 17), (27, 30))
    with pytest.raises(CorefError, match="line 2: not a WinoBias sentence"):
        next(examples)


def test_winobias_in_a_named_encoding(tmp_path):
    path = tmp_path / "pro_stereotyped_type1.txt.dev"
    path.write_text("7 [The fiancé] paid [his] bill.\n", "cp1252")
    assert next(read_winobias(path, "cp1252")).text == "The fiancé paid his bill."
