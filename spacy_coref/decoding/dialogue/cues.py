"""The mentions in and around a speech, each with a name for where it stands."""

from collections.abc import Iterator

from spacy_coref.decoding.dialogue.turns import Script, Turn
from spacy_coref.text.lexicon import FEMININE, MASCULINE
from spacy_coref.text.phrases import POSSESSIVE_MARKS, Phrases
from spacy_coref.text.sentences import SENTENCE_ENDS, starts_paragraph

# Words of narration that are read on either side of a speech.
_REACH = 120

Cue = tuple[str, int]


class Cues:
    def __init__(self, script: Script, phrases: Phrases) -> None:
        self._phrases, lexicon = phrases, phrases.lexicon
        self._script, self._words, self._lexicon = script, script.words, lexicon
        self._possessives = lexicon.pronouns.forms("determiner")
        self._objects = lexicon.pronouns.forms("object")
        self._starting: dict[int, list[tuple[int, int]]] = {}  # the longest first
        for (start, end), mention in sorted(script.mentions.items(), reverse=True):
            self._starting.setdefault(start, []).append((end, mention))
        self._found: dict[Turn, list[Cue]] = {}

    def of(self, turn: Turn) -> list[Cue]:
        if turn not in self._found:
            tag = [] if turn.tag is None else [("tag", turn.tag)]
            self._found[turn] = [*tag, *self._inside(turn), *self._before(turn), *self._after(turn)]
        return self._found[turn]

    def traits(self, turn: Turn) -> list[str]:
        """What tells a speech from a quoted title or term."""
        words, first = self._words, turn.quotations[0]
        inner = words[first.opening + 1 : first.closing] or [words[first.opening]]
        before = words[first.start - 1] if first.start else None
        found = {
            f"length {min(len(inner).bit_length(), 4)}": True,
            "lower case": inner[0].is_lower,
            "title case": len(inner) > 1 and all(w.is_title for w in inner if not w.is_stop),
            "no stop": not inner[-1].is_punct,
            "comma": inner[-1].text == ",",
            "after a word": before and before.is_alpha and not starts_paragraph(words[first.start]),
            "after a verb": before and before.text in self._lexicon.speech_verbs,
            "after a pause": before and before.text in ",:",
            "personal": turn.speaker or turn.listener,
            "nested": turn.outer,
            "tagged": turn.tag is not None,
        }
        return [trait for trait, holds in found.items() if holds]

    def _inside(self, turn: Turn) -> Iterator[Cue]:
        words, lexicon, phrases = self._words, self._lexicon, self._phrases
        for quotation in turn.quotations:
            for start in range(quotation.start, quotation.end):
                if self._script.owners[start] is not turn or start not in self._starting:
                    continue
                end, mention = self._starting[start][0]
                if end == start + 1 and phrases.word(words[start]) in lexicon.personal_pronouns:
                    if lexicon.persons.get(phrases.word(words[start])) in (MASCULINE, FEMININE):
                        yield "told of", mention
                elif words[start - 1].is_punct and (end == len(words) or words[end].is_punct):
                    yield ("called" if words[end - 1].is_title else "called a noun"), mention
                elif words[end - 1].is_title:
                    yield "told of", mention

    def _before(self, turn: Turn) -> Iterator[Cue]:
        words, start = self._words, turn.start
        while start > max(turn.start - _REACH, 0) and self._is_around(start - 1, turn):
            start -= 1
        sentences = self._sentences(range(start, turn.start))
        if not sentences:
            return
        is_apart = starts_paragraph(words[turn.start])
        if words[turn.start - 1].text not in SENTENCE_ENDS:
            yield from self._in_sentence("lead", last := sentences.pop())
            is_apart = starts_paragraph(words[last.start])
        for rank, sentence in enumerate(reversed(sentences)):
            opens = starts_paragraph(words[sentence.start])
            if rank == 0 or opens:
                place = "above" if is_apart else "before"
                yield from self._in_sentence(place if rank == 0 else f"far {place}", sentence)
            if opens:
                break

    def _after(self, turn: Turn) -> Iterator[Cue]:
        words, first = self._words, turn.quotations[0]
        end, limit = first.end, min(first.end + _REACH, len(words))
        while end < limit and self._is_around(end, turn):
            end += 1
        for sentence in self._sentences(range(first.end, end))[:1]:
            if starts_paragraph(words[sentence.start]):
                place = "below"
            elif words[first.closing - 1].text == "," or not words[sentence.start].is_title:
                place = "trail"
            else:
                leads = sentence.stop < len(words) and words[sentence[-1]].text in ",:"
                place = "next lead" if leads else "after"
            yield from self._in_sentence(place, sentence)

    def _is_around(self, place: int, turn: Turn) -> bool:
        return self._script.owners.get(place) is turn.outer

    def _sentences(self, places: range) -> list[range]:
        words = self._words
        starts = [
            place
            for place in places
            if place == places.start
            or words[place - 1].text in SENTENCE_ENDS
            or starts_paragraph(words[place])
        ]
        return list(map(range, starts, [*starts[1:], places.stop]))

    def _in_sentence(self, where: str, sentence: range) -> Iterator[Cue]:
        """With no parse, the first mention stands in for the subject."""
        words, verbs, n_seen, covered = self._words, self._lexicon.speech_verbs, 0, 0
        for start in sentence:
            for end, mention in self._starting.get(start, ()):
                neighbours = (words[i].text for i in (end, end + 1) if i in sentence)
                if self._is_possessive(start, end):
                    yield f"{where} owner", mention
                elif start >= covered:
                    is_inverted = start == sentence.start + 1 and words[start - 1].is_lower
                    if start == sentence.start or is_inverted:
                        yield f"{where} subject", mention
                        if where == "lead" and words[sentence[-1]].text in ",:":
                            yield "lead subject before a pause", mention
                    else:
                        yield f"{where} {('first', 'second', 'later')[min(n_seen, 2)]}", mention
                    if not verbs.isdisjoint(neighbours):
                        yield f"{where} says", mention
                    elif n_seen and any(w.text in verbs for w in words[sentence.start : start]):
                        yield f"{where} is told", mention
                    n_seen, covered = n_seen + 1, end

    def _is_possessive(self, start: int, end: int) -> bool:
        word, after = self._words[start].lower_, self._words[end : end + 1]
        if end == start + 1 and word in self._possessives:
            return word not in self._objects or any(w.is_alpha and not w.is_stop for w in after)
        return any(w.text in POSSESSIVE_MARKS for w in [self._words[end - 1], *after])
