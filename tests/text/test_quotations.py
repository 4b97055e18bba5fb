import pytest
import spacy

from spacy_coref.lang.en.lexicon import LEXICON
from spacy_coref.text.lexicon import Lexicon
from spacy_coref.text.quotations import find_quotations

NLP = spacy.blank("en")


def quoted(text, lexicon=LEXICON):
    words = [token for token in NLP(text) if not token.is_space]
    inner = (words[q.opening + 1 : q.closing] for q in find_quotations(words, lexicon))
    return [" ".join(word.text for word in own if word.is_alpha) for own in inner]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"Go," she said. "Now."', ["Go", "Now"]),
        ("“Go,” she said. “Now.”", ["Go", "Now"]),
        ("'Go,' she said. The boys' boat left.", ["Go"]),
        ("‘Go,’ she said. The boys’ boat left.", ["Go"]),
        ("\"He said 'Go,' and left.\"", ["He said Go and left", "Go"]),
        ('"First part.\n\n"Second part." He left.', ["First part", "Second part"]),
        ('"A hard\nwrap," he said.', ["A hard wrap"]),
        ('" Go , " she said . " Now . "', ["Go", "Now"]),
        ('He said, "Left open.', ["Left open"]),
        ("He said--‘Here I am,’ and sat.", ["I am"]),
        ("'_I_ am here,' he said.", ["I am here"]),
        ("‘Tis late. I sat.", []),
        ("It's Omar's.", []),
    ],
)
def test_quotations(text, expected):
    assert quoted(text) == expected


@pytest.mark.parametrize(
    ("opening", "closing", "text", "expected"),
    [
        ("„‚", "“‘", "„Er rief ‚Halt‘ und ging“, sagte sie.", ["Er rief Halt und ging", "Halt"]),
        ("»", "«", "»Geh«, sagte sie. »Jetzt.«", ["Geh", "Jetzt"]),
        ("«", "»", "« Va », dit elle. « Vite. »", ["Va", "Vite"]),
    ],
)
def test_a_language_has_its_own_marks(opening, closing, text, expected):
    assert quoted(text, Lexicon(opening_quotes=opening, closing_quotes=closing)) == expected
