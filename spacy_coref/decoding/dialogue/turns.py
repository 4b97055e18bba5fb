"""A passage's speeches, and what the layout says of each."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

import numpy as np
from spacy.tokens import Token

from spacy_coref.decoding.passage import Passage
from spacy_coref.text.lexicon import LISTENER, SPEAKER, Lexicon
from spacy_coref.text.newcomers import find_newcomer
from spacy_coref.text.phrases import Phrases
from spacy_coref.text.quotations import MAX_PAUSE, MAX_TAG, Quotation
from spacy_coref.text.sentences import SENTENCE_ENDS, starts_paragraph

# Words in the phrase that names a speaker. Further off, a verb of speech has another subject.
_MAX_PHRASE = 8
# Words in a speech whose speaker is telling a story, and will take it up again after a remark.
_MIN_STORY = 300


class Floor(StrEnum):
    """What stands between a turn and the one before."""

    CONTINUED = auto()  # a paragraph break, in a speech that was not closed
    INLINE = auto()  # narration inside one paragraph
    PASSED = auto()  # nothing, or no more than the rest of the last turn's paragraph
    LED = auto()  # a paragraph break, and narration that leads up to the turn
    PAUSED = auto()  # whole paragraphs of narration
    BEAT = auto()  # one sentence, in a text without paragraphs
    UNKNOWN = auto()  # more, in such a text
    OPEN = auto()  # so much that a new conversation starts
    ASIDE = auto()  # it is inside another speech, or inside a clause: the "Anchor" inn


@dataclass(eq=False)
class Turn:
    """One person's speech. Both lists of mentions are of pronouns that must share an entity."""

    quotations: list[Quotation]
    floor: Floor
    outer: "Turn | None" = None  # the speech that quotes it
    tag: int | None = None  # the mention in "said Ines"
    has_newcomer: bool = False  # as in "said a sailor"
    speaker: list[int] = field(default_factory=list)
    listener: list[int] = field(default_factory=list)
    asks: bool = False  # or exclaims, or says "you"

    @property
    def start(self) -> int:
        """Among the passage's words."""
        return self.quotations[0].start

    @property
    def end(self) -> int:
        return self.quotations[-1].end

    @property
    def is_story(self) -> bool:
        return self.end - self.start >= _MIN_STORY


@dataclass(frozen=True)
class Script:
    words: list[Token]
    mentions: Mapping[tuple[int, int], int]  # by the range of the words that each covers
    turns: list[Turn]
    owners: Mapping[int, Turn]  # of each quoted word, the innermost

    def tokens(self, turn: Turn) -> tuple[int, int]:
        return self.words[turn.start].i, self.words[turn.end - 1].i + 1


def script_of(passage: Passage) -> Script:
    places, spans = {word.i: place for place, word in enumerate(passage.words)}, passage.spans
    scores = passage.ranking.mention_scores
    usable = sorted(np.flatnonzero(passage.usable).tolist(), key=lambda m: -scores[m])
    ranges = {(places[spans[m][0]], places[spans[m][1] - 1] + 1): m for m in usable}
    likely = {span: mention for span, mention in ranges.items() if scores[mention] > 0}
    finder = TurnFinder(passage.words, likely, ranges, passage.phrases, passage.n_seen)
    return finder.find(passage.quotations)


@dataclass(frozen=True)
class TurnFinder:
    words: list[Token]
    mentions: Mapping[tuple[int, int], int]
    # With the unlikely ones: under some schemes, what is mentioned only once scores low.
    candidates: Mapping[tuple[int, int], int]
    phrases: Phrases
    n_seen: int = 0  # the tokens that the passage before has heard

    @property
    def lexicon(self) -> Lexicon:
        return self.phrases.lexicon

    def find(self, quotations: list[Quotation]) -> Script:
        turns: list[Turn] = []
        owners: dict[int, Turn] = {}
        has_paragraphs = any(map(starts_paragraph, self.words))
        # At each depth, the latest turn that was no aside.
        latest: dict[Turn | None, Turn] = {}
        for quotation in quotations:
            outer = owners.get(quotation.start)
            before, after = self._tag_before(quotation), self._tag_after(quotation)
            last = latest.get(outer)
            floor = self._floor(last, quotation, has_paragraphs=has_paragraphs)
            # As turns of their own, a long speech's paragraphs would count each clue many times.
            runs_on = floor is Floor.CONTINUED and after is None
            if (
                last
                and self._is_heard(last.start) == self._is_heard(quotation.start)
                and (runs_on or self._resumes(last.quotations[-1], quotation))
            ):
                turn = last
                turn.quotations.append(quotation)
            else:
                first = self.words[quotation.start]
                is_bare = before is None and after is None and first.i and first.nbor(-1).is_alpha
                is_aside = outer or (is_bare and not self._is_sentence(quotation))
                turns.append(turn := Turn([quotation], Floor.ASIDE if is_aside else floor, outer))
                turn.tag = before
                if outer or not is_aside:
                    latest[outer] = turn
            turn.tag = after if turn.tag is None else turn.tag
            turn.has_newcomer |= bool(find_newcomer(self.words, quotation, self.lexicon))
            # A quotation inside this one comes later, and takes its own words back.
            owners.update(dict.fromkeys(range(quotation.start, quotation.end), turn))
        for place, turn in owners.items():
            word = self.phrases.word(self.words[place])
            turn.asks |= word in "?!" or self.lexicon.persons.get(word) == LISTENER
            if (mention := self.mentions.get((place, place + 1))) is not None:
                person = self.lexicon.persons.get(word)
                if person == SPEAKER:
                    turn.speaker.append(mention)
                elif person == LISTENER:
                    turn.listener.append(mention)
        return Script(self.words, self.mentions, turns, owners)

    def _is_heard(self, place: int) -> bool:
        return self.words[place].i < self.n_seen

    def _is_sentence(self, quotation: Quotation) -> bool:
        inner = self.words[quotation.opening + 1 : quotation.closing]
        return len(inner) > _MAX_PHRASE and inner[0].is_title and inner[-1].text in SENTENCE_ENDS

    def _floor(self, last: Turn | None, quotation: Quotation, *, has_paragraphs: bool) -> Floor:
        if last is None or quotation.start - last.end > MAX_PAUSE:
            return Floor.OPEN
        *between, first = self.words[min(last.end, quotation.start) : quotation.start + 1]
        if not between:
            is_open = not last.quotations[-1].is_closed and first.is_quote
            return Floor.CONTINUED if is_open else Floor.PASSED
        n_breaks = sum(map(starts_paragraph, between))
        starts_line = "\n" in first.nbor(-1).text and between[-1].text in SENTENCE_ENDS
        if starts_paragraph(first) or (starts_line and not has_paragraphs):
            return Floor.PAUSED if n_breaks else Floor.PASSED
        if has_paragraphs:
            return (Floor.INLINE, Floor.LED, Floor.PAUSED)[min(n_breaks, 2)]
        is_beat = all(word.text not in SENTENCE_ENDS for word in between[:-1])
        return Floor.BEAT if is_beat else Floor.UNKNOWN

    def _resumes(self, first: Quotation, second: Quotation) -> bool:
        """As in: "Well," said Ines, "I think so." """
        tag = self.words[first.end : second.start]
        if not second.is_opened:
            return True
        if not 0 < len(tag) <= MAX_TAG or self._tag_after(first) is None:
            return False
        is_broken = any(word.text in SENTENCE_ENDS for word in tag) or any(
            map(starts_paragraph, self.words[first.end : second.start + 1])
        )
        return tag[-1].text in ",;:" and not is_broken and self._tag_after(second) is None

    def _tag_after(self, quotation: Quotation) -> int | None:
        words, verbs, start = self.words, self.lexicon.speech_verbs, quotation.end
        start += start < len(words) and words[start].text in ",—―–"
        # After a full stop, "Ines said" introduces the next speech.
        is_over = words[quotation.closing - 1].text == "."
        if start >= len(words) or is_over or starts_paragraph(words[start]):
            return None
        ends = range(min(start + _MAX_PHRASE, len(words) - 1), start, -1)
        if words[start].text in verbs:
            return self._first_mention((start + 1, end + 1) for end in ends)
        return self._first_mention((start, end) for end in ends if words[end].text in verbs)

    def _tag_before(self, quotation: Quotation) -> int | None:
        words, verbs, verb = self.words, self.lexicon.speech_verbs, quotation.start - 2
        if verb < 1 or words[verb + 1].text not in ",:":
            return None
        if words[verb].text not in verbs:
            return self._subject_before(verb + 1)
        return self._first_mention((start, verb) for start in range(verb - _MAX_PHRASE, verb))

    def _subject_before(self, pause: int) -> int | None:
        """As in: Ines told reporters on Monday: "We won." """
        words, start = self.words, pause
        while start and pause - start < MAX_TAG and not words[start - 1].is_punct:
            start -= 1
        if start and words[start - 1].text not in SENTENCE_ENDS:
            return None
        ends = (
            end for end in range(start + 1, pause) if words[end].text in self.lexicon.speech_verbs
        )
        return self._first_mention((start, end) for end in ends)

    def _first_mention(self, ranges: Iterable[tuple[int, int]]) -> int | None:
        ranges = list(ranges)
        tables = (self.mentions, self.candidates)
        return next((table[span] for table in tables for span in ranges if span in table), None)
