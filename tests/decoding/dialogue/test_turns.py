import pytest
import spacy

from spacy_coref.decoding.dialogue.turns import DialogueRules, Floor, TurnFinder
from spacy_coref.text.lexicon import lexicon_of
from spacy_coref.text.quotations import find_quotations

NLP = spacy.blank("en")


def words_of(text):
    return [token for token in NLP(text) if not token.is_space]


def quoted(text):
    words = words_of(text)
    inner = (words[q.opening + 1 : q.closing] for q in find_quotations(words))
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


def find_turns(words, mentions):
    return TurnFinder(words, mentions, lexicon_of("en"), DialogueRules()).find(
        find_quotations(words)
    )


def turns(text):
    words = words_of(text)
    mentions = {
        (i, i + 1): i
        for i, word in enumerate(words)
        if word.lower_ in ("i", "my", "you", "your", "ines", "omar")
    }
    return [
        (
            None if turn.tag is None else words[turn.tag].text,
            [words[i].text for i in turn.speaker],
            [words[i].text for i in turn.listener],
        )
        for turn in find_turns(words, mentions)
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('I sat. "I lost your key," said Ines.', [("Ines", ["I"], ["your"])]),
        ('Ines said, "I know."', [("Ines", ["I"], [])]),
        ('"I think," Ines said, "my key fell."', [("Ines", ["I", "my"], [])]),
        ('"I know." Ines said no more.', [(None, ["I"], [])]),
        ('"I do," said Ines.\n\n"I too," said Omar.', [("Ines", ["I"], []), ("Omar", ["I"], [])]),
        ("\"I heard 'My turn,' there.\"", [(None, ["I"], []), (None, ["My"], [])]),
    ],
)
def test_who_speaks(text, expected):
    assert turns(text) == expected


@pytest.mark.parametrize(
    ("text", "floor"),
    [
        ('"Go," said Ines.\n\n"No."', Floor.PASSED),
        ('"Go." "No."', Floor.PASSED),
        ('Rain.\n\n"Go," said Ines. "Now."', Floor.KEPT),
        ('"Go.\n\n"Now."', Floor.KEPT),
        ('"Go," said Ines. "No."', Floor.UNKNOWN),
        ('Rain.\n\n"Go," said Ines. Omar frowned. "No."', Floor.UNKNOWN),
        ('Rain.\n\n"Go," said Ines.\n"No."', Floor.UNKNOWN),
        ('"Go."\n\nOmar frowned. "No."', Floor.UNKNOWN),
        ('"Go." ' + "Rain fell. " * 60 + '"No."', Floor.OPEN),
        ('"Go." She left the "Anchor" inn.', Floor.ASIDE),
        ("\"He said, 'Go,' and left.\"", Floor.ASIDE),
    ],
)
def test_what_the_layout_says_of_the_second_speaker(text, floor):
    words = words_of(text)
    assert find_turns(words, {})[1].floor is floor
