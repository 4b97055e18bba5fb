"""Who says "I" and to whom, in quoted speech."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

import numpy as np
from spacy.tokens import Token

from spacy_coref.decoding.passage import Passage
from spacy_coref.text.lexicon import LISTENER, SPEAKER, Lexicon
from spacy_coref.text.quotations import Quotation
from spacy_coref.text.sentences import starts_paragraph


@dataclass(frozen=True)
class DialogueRules:
    # Words in the phrase that names a speaker. Further off, a verb of speech has another subject.
    max_phrase: int = 6
    # Words in a tag that interrupts a speech. After a longer one, someone else may be speaking.
    max_tag: int = 12
    # More words of narration than this end a conversation.
    max_pause: int = 150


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


def turns_of(passage: Passage, rules: DialogueRules) -> list[Turn]:
    if not passage.quotations:
        return []
    places, spans = {word.i: place for place, word in enumerate(passage.words)}, passage.spans
    likely = np.flatnonzero(passage.usable & (passage.ranking.mention_scores > 0)).tolist()
    mentions = {(places[spans[m][0]], places[spans[m][1] - 1] + 1): m for m in likely}
    return TurnFinder(passage.words, mentions, passage.lexicon, rules).find(passage.quotations)


@dataclass(frozen=True)
class TurnFinder:
    words: list[Token]
    mentions: Mapping[tuple[int, int], int]  # by the range of the words that each covers
    lexicon: Lexicon
    rules: DialogueRules

    def find(self, quotations: list[Quotation]) -> list[Turn]:
        turns: list[Turn] = []
        owners: dict[int, Turn] = {}
        words, has_paragraphs = self.words, any(map(starts_paragraph, self.words))
        previous, outer, was_tagged = None, None, False
        for quotation in quotations:
            before, after = self._tag_before(quotation.opening), self._tag_after(quotation.closing)
            if not (previous and was_tagged and self._resumes(previous, quotation)):
                floor = self._floor(outer, quotation, has_paragraphs=has_paragraphs)
                opening = words[quotation.opening]
                # As in: the "Benbow" inn.
                if before is None and after is None and opening.i and opening.nbor(-1).is_alpha:
                    floor = Floor.ASIDE
                turns.append(Turn(opening.i, floor, before))
            turn = turns[-1]
            turn.tag = after if turn.tag is None else turn.tag
            turn.asks |= words[quotation.closing - 1].text == "?"
            previous, was_tagged = quotation, after is not None
            outer = outer if turn.floor is Floor.ASIDE else quotation
            # A quotation inside this one comes later, and takes its own words back.
            owners.update(dict.fromkeys(range(quotation.opening, quotation.closing), turn))
        for place, turn in owners.items():
            if (mention := self.mentions.get((place, place + 1))) is not None:
                person = self.lexicon.persons.get(words[place].lower_)
                if person == SPEAKER:
                    turn.speaker.append(mention)
                elif person == LISTENER:
                    turn.listener.append(mention)
        return turns

    def _floor(self, first: Quotation | None, second: Quotation, *, has_paragraphs: bool) -> Floor:
        if first is None or second.opening - first.closing > self.rules.max_pause:
            return Floor.OPEN
        if second.opening <= first.closing:
            # A speech of several paragraphs is not closed until its end.
            return Floor.KEPT if second.opening == first.closing else Floor.ASIDE
        *between, opening = self.words[first.closing + 1 : second.opening + 1]
        if any(map(starts_paragraph, between)):
            return Floor.UNKNOWN
        if not between or starts_paragraph(opening):
            return Floor.PASSED
        # One sentence of narration, where a new speaker would have had a new paragraph.
        is_beat = between[-1].text == "." and all(word.text != "." for word in between[:-1])
        is_inline = has_paragraphs and "\n" not in opening.nbor(-1).text
        return Floor.KEPT if is_beat and is_inline else Floor.UNKNOWN

    def _resumes(self, first: Quotation, second: Quotation) -> bool:
        """As in: "Well," said Ines, "I think so." """
        tag = self.words[first.closing + 1 : second.opening + 1]
        is_short = 1 < len(tag) <= self.rules.max_tag
        return is_short and tag[-2].text in ",;:" and not starts_paragraph(tag[-1])

    def _tag_after(self, closing: int) -> int | None:
        words, verbs, start = self.words, self.lexicon.speech_verbs, closing + 1
        start += start < len(words) and words[start].text == ","
        # After a full stop, "Ines said" introduces the next speech.
        if start >= len(words) or words[closing - 1].text == "." or starts_paragraph(words[start]):
            return None
        ends = range(min(start + self.rules.max_phrase, len(words) - 1), start, -1)
        if words[start].text in verbs:
            return self._first_mention((start + 1, end + 1) for end in ends)
        return self._first_mention((start, end) for end in ends if words[end].text in verbs)

    def _tag_before(self, opening: int) -> int | None:
        words, verbs, verb = self.words, self.lexicon.speech_verbs, opening - 2
        if verb < 1 or words[verb + 1].text not in ",:" or words[verb].text not in verbs:
            return None
        starts = range(verb - self.rules.max_phrase, verb)
        return self._first_mention((start, verb) for start in starts)

    def _first_mention(self, ranges: Iterable[tuple[int, int]]) -> int | None:
        return next((self.mentions[span] for span in ranges if span in self.mentions), None)
