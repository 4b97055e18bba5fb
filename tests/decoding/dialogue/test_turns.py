import pytest
import spacy

from spacy_coref.decoding.dialogue.turns import Floor, TurnFinder
from spacy_coref.lang.en.lexicon import LEXICON
from spacy_coref.lang.en.phrases import PHRASES
from spacy_coref.text.quotations import find_quotations

NLP = spacy.blank("en")


def words_of(text):
    return [token for token in NLP(text) if not token.is_space]


def find_turns(words, mentions):
    return (
        TurnFinder(words, mentions, mentions, PHRASES).find(find_quotations(words, LEXICON)).turns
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
        ('"I left.\n\n"I came back."', [(None, ["I", "I"], [])]),
        ('Ines told Omar on Monday: "I know."', [("Ines", ["I"], [])]),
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
        ('Rain.\n\n"Go," said Ines. "Now."', Floor.INLINE),
        ('"Go," said Ines. "No."', Floor.BEAT),
        ('Rain.\n\n"Go," said Ines. Omar frowned. "No."', Floor.INLINE),
        ('Rain.\n\n"Go," said Ines.\n"No."', Floor.INLINE),
        ('"Go."\n\nOmar frowned. "No."', Floor.LED),
        ('"Go."\n\nOmar frowned.\n\n"No."', Floor.PAUSED),
        ('"Go." ' + "Rain fell. " * 60 + '"No."', Floor.OPEN),
        ('"Go." She left the "Anchor" inn.', Floor.ASIDE),
        ("\"He said, 'Go,' and left.\"", Floor.ASIDE),
    ],
)
def test_what_the_layout_says_of_the_second_speaker(text, floor):
    words = words_of(text)
    assert find_turns(words, {})[1].floor is floor
