"""English's answers to what rewriting asks."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from spacy_coref.lang.en import pronouns
from spacy_coref.lang.en import words as english
from spacy_coref.lang.en.phrases import PHRASES
from spacy_coref.lang.en.rewriting import (
    articles,
    binding,
    capitals,
    foreign,
    lone_words,
    lookalikes,
    nouns,
    participants,
    people,
    speech,
    substitution,
)
from spacy_coref.lang.en.rewriting.own_ending import has_own_ending
from spacy_coref.lang.grammar import Change, Grammar, Slot, Wording
from spacy_coref.text.edges import is_whole
from spacy_coref.text.neighbours import join_words, lowered, words_after, words_before
from spacy_coref.text.phrases import POSSESSIVE_MARKS, Kind
from spacy_coref.text.sentences import in_heading, may_take_capital
from spacy_coref.text.spelling import Spelling, match_case

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_DEFINITE = english.DEMONSTRATIVES | pronouns.POSSESSIVE_DETERMINERS | {"the"}
_OF_THE_SPEAKER = pronouns.FIRST_AND_SECOND_PERSON - POSSESSIVE_MARKS


class EnglishGrammar(Grammar):
    can_replace = True

    find_pronoun = staticmethod(substitution.find_pronoun)
    is_possessive = staticmethod(substitution.is_possessive)
    must_stay = staticmethod(substitution.must_stay)
    replace_pronoun = staticmethod(substitution.replace)
    find_participant = staticmethod(participants.find_participant)
    replace_participant = staticmethod(participants.replace)
    is_role = staticmethod(people.is_role)
    is_lookalike = staticmethod(lookalikes.is_lookalike)
    is_bound = staticmethod(binding.is_bound)
    is_hesitant = staticmethod(speech.is_hesitant)
    is_foreign = staticmethod(foreign.is_foreign)

    def name_in(self, mention: Span, *, is_person: bool) -> list[Token]:
        core = _apposed_name(mention) or _with_subtitle(mention) or PHRASES.core(mention)
        # A note's number ends the name: "Banda.[2" is one token.
        end = next((n for n, word in enumerate(core, 1) if "[" in word.text[1:]), len(core))
        return people.without_introduction(core[:end]) if is_person else core[:end]

    def can_name(self, core: list[Token], spelling: Spelling, *, is_person: bool) -> bool:
        if nouns.is_capacity(core) or (is_person and people.is_cut_short(core)):
            return False
        return nouns.can_name(core) and (len(core) > 1 or lone_words.is_noun(core[0], spelling))

    def depends_on_speaker(self, word: Token) -> bool:
        if word.lower_ not in _OF_THE_SPEAKER or word.text == "US":
            return False
        return word.is_lower or may_take_capital(word)

    def description_slot(self, core: list[Token], spelling: Spelling) -> Slot | None:
        is_term = " ".join(word.text for word in core) in spelling.terms
        if core[0].lower_ not in _DEFINITE and not is_term:
            return None
        return Slot(core[0], "they" if nouns.is_plural(core, called_they=False) else "")

    def word(
        self, mention: Span, slot: Slot, spelling: Spelling, inner: Callable[[Token], str | None]
    ) -> Wording | None:
        whole = PHRASES.core(mention)
        core = self.name_in(mention, is_person=slot.is_person)
        plural = nouns.is_plural(core, called_they=slot.pronoun == "they")
        own_ending = slot.pronoun in ("it", "they") and has_own_ending(core, spelling)
        if own_ending is None or _is_part_of_list(whole, mention, slot) or _runs_on(core, mention):
            return None
        if own_ending:
            core = [*core, core[-1].nbor()]
        several_people = PHRASES.is_coordination(core) and PHRASES.kind(core) is Kind.NAME
        if slot.is_person and (plural or several_people):
            return None
        if slot.pronoun == "they" and not (plural or people.may_be_they(core)):
            return None
        if slot.pronoun == "it" and plural:
            return None
        if slot.possessive:
            core = nouns.shorten_owner(core)
            if not nouns.can_own(core):
                return None
        # A comma inside the closing quote has cut it off, or an apostrophe would follow it.
        quotes = [word for word in core if word.text in ('"', "“", "”")]
        is_term = core[0].lower_ == "the" and quotes == [*core[1:2], core[-1]] and core[2].is_title
        if len(core) > len(quotes) > 0 and (len(quotes) == 1 or slot.possessive or is_term):
            core = [word for word in core if word not in quotes]
        words = [inner(word) for word in core]
        if None in words:
            return None
        text = join_words(core, [word for word in words if word])
        as_written = words[0] == core[0].text
        if as_written and capitals.has_positional_capital(core, spelling, pronoun=slot.pronoun):
            text = text[0].lower() + text[1:]
            # Only now does it show that "Repositories" is no name.
            if slot.pronoun == "it" and len(core) == 1 and nouns.has_plural_ending(core[0]):
                return None
        if text.isupper() and slot.is_person and (len(text) > 3 or in_heading(core[0])):
            text = text.title()
        if not is_whole(text):
            return None
        if as_written and articles.lacks_article(core, mention, text, is_person=slot.is_person):
            text = f"the {text}"
        text = articles.make_definite(text)
        return Wording(text, plural, nouns.possessive_ending(core, text, plural=plural))

    def join(self, parts: Sequence[Wording], slot: Slot) -> Wording | None:
        if slot.pronoun in ("he", "she", "it"):
            return None
        *others, last = (part.text for part in parts)
        return Wording(f"{', '.join(others)} and {last}", plural=True, ending=parts[-1].ending)

    def replace_description(
        self, mention: Span, name: Wording, spelling: Spelling, *, end: int
    ) -> list[Change]:
        core = PHRASES.core(mention)
        if name.plural != nouns.is_plural(core, called_they=False):
            return []
        last, text = core[-1], name.text
        if last.i + 1 < end and _is_possessive_mark(last.nbor(), mention):
            last, text = last.nbor(), name.possessive(spelling.apostrophe)
        return [Change(core[0].idx, last.idx + len(last), match_case(text, core[0]))]


def _apposed_name(mention: Span) -> list[Token]:
    """The name in "the biggest supplier, Norvel Gas,"."""
    core = PHRASES.core(mention)
    tail = mention.doc[core[-1].i + 1 : mention.end]
    if len(tail) < 2 or tail[0].text != "," or not core[-1].is_lower or tail[1].is_stop:
        return []
    name = PHRASES.core(tail[1:])
    is_name = bool(name) and all(word.text[0].isupper() for word in name)
    return name if is_name and not PHRASES.is_coordination(list(mention)) else []


def _with_subtitle(mention: Span) -> list[Token]:
    """ "Orbit: The Return" is one title, and "Orbit" may be another."""
    core = PHRASES.core(mention)
    tail = mention.doc[core[-1].i + 1 : mention.end]
    if len(tail) < 2 or tail[0].text != ":" or core[-1].is_lower or "\n" in tail[:2].text:
        return []
    subtitle = PHRASES.core(tail[1:])
    is_title = not subtitle[0].is_lower and all(w.is_stop or not w.is_lower for w in subtitle)
    return [*core, tail[0], *subtitle] if is_title else []


def _runs_on(core: list[Token], mention: Span) -> bool:
    """A spaced hyphen is a dash in "Omar - a pilot", but may be none in "the belief - net"."""
    tail = mention.doc[core[-1].i + 1 : mention.end]
    opens_aside = english.DETERMINERS | english.RELATIVES | english.PREPOSITIONS | {"one"}
    return len(tail) > 1 and tail[0].text == "-" and tail[1].lower_ not in opens_aside


def _is_part_of_list(core: list[Token], mention: Span, slot: Slot) -> bool:
    """Whether it is one item of "doctors, nurses and porters", or one half of "Rao & Co."."""
    before, after = lowered(words_before(core[0], 1), 1), lowered(words_after(core[-1], 6), 6)
    if "&" in (before[0], after[0]) or (after[0] == "," and after[2] == "&"):
        return True
    if (
        slot.pronoun != "they"
        or after[0] != ","
        or after[1] in english.RELATIVES | english.PREPOSITIONS
    ):
        return False
    if mention.end > core[-1].i + 2:
        return any(
            word.text == "and"
            for word in PHRASES.before_preposition(list(mention[core[-1].i - mention.start :]))
        )
    return "and" in after[2:4] and after[1].endswith("s") and after[1] not in english.AUXILIARIES


def _is_possessive_mark(token: Token, mention: Span) -> bool:
    if token.i < mention.end:
        return token.lower_ in POSSESSIVE_MARKS
    return token.text in ("'", "’") and mention.text.endswith("s") and bool(token.whitespace_)
