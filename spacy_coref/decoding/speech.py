"""Who says "I" and to whom, in quoted speech."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from spacy.tokens import Token

from spacy_coref.decoding.lexicon import Lexicon
from spacy_coref.decoding.quotations import Quotation, starts_paragraph

# Words in the speaker's phrase of a tag, and in a tag that interrupts a speech.
_MAX_PHRASE, _MAX_TAG = 6, 12


@dataclass
class Turn:
    """One person's speech. Both lists are of mentions that must share an entity."""

    tag: int | None = None  # the mention in "said Ines"
    speaker: list[int] = field(default_factory=list)
    listener: list[int] = field(default_factory=list)


def find_turns(
    words: list[Token],
    quotations: list[Quotation],
    mentions: Mapping[tuple[int, int], int],
    lexicon: Lexicon,
) -> list[Turn]:
    """`mentions` gives the number of the mention that covers a range of the words."""
    turns: list[Turn] = []
    owners: dict[int, Turn] = {}
    previous, was_tagged = None, False
    for quotation in quotations:
        if not (previous and was_tagged and _resumes(words, previous, quotation)):
            turns.append(Turn(_tag_before(words, quotation.opening, mentions, lexicon)))
        tag = _tag_after(words, quotation.closing, mentions, lexicon)
        if turns[-1].tag is None:
            turns[-1].tag = tag
        previous, was_tagged = quotation, tag is not None
        # A quotation inside this one comes later, and takes its own words back.
        owners.update(dict.fromkeys(range(quotation.opening, quotation.closing), turns[-1]))
    for place, turn in owners.items():
        if (mention := mentions.get((place, place + 1))) is not None:
            if words[place].lower_ in lexicon.speaker:
                turn.speaker.append(mention)
            elif words[place].lower_ in lexicon.listener:
                turn.listener.append(mention)
    return [turn for turn in turns if turn.speaker or turn.listener]


def _resumes(words: list[Token], first: Quotation, second: Quotation) -> bool:
    """As in: "Well," said Ines, "I think so." """
    tag = words[first.closing + 1 : second.opening + 1]
    return 1 < len(tag) <= _MAX_TAG and tag[-2].text in ",;:" and not starts_paragraph(tag[-1])


def _tag_after(
    words: list[Token], closing: int, mentions: Mapping[tuple[int, int], int], lexicon: Lexicon
) -> int | None:
    start = closing + 1
    start += start < len(words) and words[start].text == ","
    # After a full stop, "Ines said" introduces the next speech.
    if start >= len(words) or words[closing - 1].text == "." or starts_paragraph(words[start]):
        return None
    ends = range(min(start + _MAX_PHRASE, len(words) - 1), start, -1)
    if words[start].text in lexicon.speech_verbs:
        ranges = [(start + 1, end + 1) for end in ends]
    else:
        ranges = [(start, end) for end in ends if words[end].text in lexicon.speech_verbs]
    return next((mentions[span] for span in ranges if span in mentions), None)


def _tag_before(
    words: list[Token], opening: int, mentions: Mapping[tuple[int, int], int], lexicon: Lexicon
) -> int | None:
    verb = opening - 2
    if verb < 1 or words[verb + 1].text not in ",:" or words[verb].text not in lexicon.speech_verbs:
        return None
    ranges = ((start, verb) for start in range(verb - _MAX_PHRASE, verb))
    return next((mentions[span] for span in ranges if span in mentions), None)
