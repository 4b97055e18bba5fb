"""Who says "I" and to whom, in quoted speech."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from spacy.tokens import Token

from spacy_coref.text.lexicon import LISTENER, SPEAKER, Lexicon
from spacy_coref.text.quotations import Quotation, starts_paragraph

# Words in the speaker's phrase of a tag, and in a tag that interrupts a speech.
_MAX_PHRASE, _MAX_TAG = 6, 12
# More words of narration than this end a conversation.
_MAX_PAUSE = 150


class Floor(Enum):
    """What the layout says of a turn's speaker, beside the turn before."""

    KEPT = auto()
    PASSED = auto()
    UNKNOWN = auto()
    OPEN = auto()  # a new conversation starts
    ASIDE = auto()  # quoted inside another speech


@dataclass
class Turn:
    """One person's speech. Both lists are of mentions that must share an entity."""

    start: int  # a token of the Doc
    floor: Floor
    tag: int | None = None  # the mention in "said Ines"
    speaker: list[int] = field(default_factory=list)
    listener: list[int] = field(default_factory=list)
    asks: bool = False


def find_turns(
    words: list[Token],
    quotations: list[Quotation],
    mentions: Mapping[tuple[int, int], int],
    lexicon: Lexicon,
) -> list[Turn]:
    """`mentions` gives the number of the mention that covers a range of the words."""
    turns: list[Turn] = []
    owners: dict[int, Turn] = {}
    has_paragraphs = any(map(starts_paragraph, words))
    previous, outer, was_tagged = None, None, False
    for quotation in quotations:
        before = _tag_before(words, quotation.opening, mentions, lexicon)
        after = _tag_after(words, quotation.closing, mentions, lexicon)
        if not (previous and was_tagged and _resumes(words, previous, quotation)):
            floor = _floor(words, outer, quotation, has_paragraphs=has_paragraphs)
            if before is None and after is None and _is_phrase(words, quotation):
                floor = Floor.ASIDE
            turns.append(Turn(words[quotation.opening].i, floor, before))
        turn = turns[-1]
        turn.tag = after if turn.tag is None else turn.tag
        turn.asks |= words[quotation.closing - 1].text == "?"
        previous, was_tagged = quotation, after is not None
        outer = outer if turn.floor is Floor.ASIDE else quotation
        # A quotation inside this one comes later, and takes its own words back.
        owners.update(dict.fromkeys(range(quotation.opening, quotation.closing), turn))
    for place, turn in owners.items():
        if (mention := mentions.get((place, place + 1))) is not None:
            person = lexicon.persons.get(words[place].lower_)
            if person == SPEAKER:
                turn.speaker.append(mention)
            elif person == LISTENER:
                turn.listener.append(mention)
    return turns


def _is_phrase(words: list[Token], quotation: Quotation) -> bool:
    """As in: the "Benbow" inn."""
    opening = words[quotation.opening]
    return opening.i > 0 and opening.nbor(-1).is_alpha


def _floor(
    words: list[Token], first: Quotation | None, second: Quotation, *, has_paragraphs: bool
) -> Floor:
    if first is None or second.opening - first.closing > _MAX_PAUSE:
        return Floor.OPEN
    if second.opening <= first.closing:
        # A speech of several paragraphs is not closed until its end.
        return Floor.KEPT if second.opening == first.closing else Floor.ASIDE
    between, opening = words[first.closing + 1 : second.opening], words[second.opening]
    if any(map(starts_paragraph, between)):
        return Floor.UNKNOWN
    if not between or starts_paragraph(opening):
        return Floor.PASSED
    # One sentence of narration, where a new speaker would have had a new paragraph.
    is_beat = between[-1].text == "." and all(word.text != "." for word in between[:-1])
    is_inline = has_paragraphs and "\n" not in opening.nbor(-1).text
    return Floor.KEPT if is_beat and is_inline else Floor.UNKNOWN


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
