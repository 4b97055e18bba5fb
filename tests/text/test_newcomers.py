import pytest
import spacy

from spacy_coref.lang import get_language
from spacy_coref.text.newcomers import find_newcomer
from spacy_coref.text.quotations import find_quotations


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"Stop!" cried a guard.', "a guard"),
        ('"Stop," an old man said to Bo.', "an old man"),
        ('"Stop," said a guard angrily.', "a guard"),
        ('"Stop," a guard quietly said.', "a guard"),
        ('"Stop," said the guard.', None),
        ('"Stop," said a guard at the gate.', None),
        ('"Stop." A guard said nothing.', None),
        ('"Stop!"\n\na guard said.', None),
        ('It was "late" a guard said.', None),
        ('"Stop," said a', None),
        ('"Stop, a guard said', None),
    ],
)
def test_only_a_short_indefinite_phrase_in_a_tag_is_a_newcomer(text, expected):
    doc, lexicon = spacy.blank("en")(text), get_language("en").lexicon
    words = [token for token in doc if not token.is_space]
    [quotation] = find_quotations(words, lexicon)
    span = find_newcomer(words, quotation, lexicon)
    assert (span and doc[slice(*span)].text) == expected
