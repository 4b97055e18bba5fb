import pytest

from spacy_coref.lang.en.lexicon import LEXICON
from spacy_coref.text.names import split_name


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("poor old Mr. John Vane", ("poor old", "mr", "john vane")),
        ("Lady Catherine de Bourgh", ("", "lady", "catherine bourgh")),
        ("Rev. Dr. Osei", ("", "rev dr", "osei")),
        ("the Queen", ("the", "", "queen")),
        ("Mr. King", ("", "mr", "king")),
        ("Young", ("", "", "young")),
        ("", ("", "", "")),
    ],
)
def test_the_parts_of_a_name(name, parts):
    assert tuple(map(" ".join, split_name(name.split(), LEXICON))) == parts
