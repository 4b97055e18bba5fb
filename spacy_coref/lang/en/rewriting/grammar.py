"""English's answers to what rewriting asks."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from spacy_coref.lang.en import pronouns
from spacy_coref.lang.en import words as english
from spacy_coref.lang.en.phrases import PHRASES
from spacy_coref.lang.en.rewriting import articles, capitals, nouns, substitution
from spacy_coref.lang.grammar import Change, Grammar, Slot, Wording
from spacy_coref.text.neighbours import join_words, lowered, words_after
from spacy_coref.text.phrases import POSSESSIVE_MARKS, Kind
from spacy_coref.text.sentences import may_take_capital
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
    with_fuller_forms = staticmethod(articles.with_fuller_forms)
    can_name = staticmethod(nouns.can_name)

    def depends_on_speaker(self, word: Token) -> bool:
        if word.lower_ not in _OF_THE_SPEAKER or word.text == "US":
            return False
        return word.is_lower or may_take_capital(word)

    def description_slot(self, core: list[Token]) -> Slot | None:
        if core[0].lower_ not in _DEFINITE:
            return None
        return Slot(core[0], "they" if nouns.is_plural(core, called_they=False) else "")

    def word(
        self, mention: Span, slot: Slot, spelling: Spelling, inner: Callable[[Token], str | None]
    ) -> Wording | None:
        core = PHRASES.core(mention)
        plural = nouns.is_plural(core, called_they=slot.pronoun == "they")
        if slot.pronoun in ("it", "they") and _ends_in_own_possessive(mention, core):
            core = [*core, mention[-1]]
        several_people = PHRASES.is_coordination(core) and PHRASES.kind(core) is Kind.NAME
        if slot.pronoun in ("he", "she") and (plural or several_people):
            return None
        if slot.pronoun == "it" and plural:
            return None
        if slot.possessive:
            core = nouns.shorten_owner(core)
            if not nouns.can_own(core):
                return None
        # A comma inside the closing quote has cut it off, or an apostrophe would follow it.
        quotes = [word for word in core if word.text in ('"', "“", "”")]
        if len(core) > len(quotes) > 0 and (len(quotes) == 1 or slot.possessive):
            core = [word for word in core if word not in quotes]
        words = [inner(word) for word in core]
        if None in words:
            return None
        text = join_words(core, [word for word in words if word])
        as_written = words[0] == core[0].text
        if as_written and capitals.has_positional_capital(core, spelling, pronoun=slot.pronoun):
            text = text[0].lower() + text[1:]
        if as_written and articles.lacks_article(core, mention, text):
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


def _ends_in_own_possessive(mention: Span, core: list[Token]) -> bool:
    """ "Lloyd's" is the whole name when nothing that it could own comes next."""
    last = mention[-1]
    is_name = core[-1].text[0].isupper()
    if last.lower_ not in ("'s", "’s") or last.i != core[-1].i + 1 or not is_name:
        return False
    (after,) = lowered(words_after(last, 1), 1)
    return after in english.AUXILIARIES | english.PREPOSITIONS | {"which", ".", ",", ""}


def _is_possessive_mark(token: Token, mention: Span) -> bool:
    if token.i < mention.end:
        return token.lower_ in POSSESSIVE_MARKS
    return token.text in ("'", "’") and mention.text.endswith("s") and bool(token.whitespace_)
