"""Words that are spelled as pronouns, and are something else or may be."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spacy_coref.lang.en import pronouns
from spacy_coref.lang.en import words as english
from spacy_coref.lang.grammar import Pronoun
from spacy_coref.text.edges import stands_apart
from spacy_coref.text.lexicon import word_set
from spacy_coref.text.neighbours import lowered, words_after, words_before
from spacy_coref.text.sentences import may_take_capital

if TYPE_CHECKING:
    from spacy.tokens import Token

_QUOTES = word_set("\" ' “ ” ‘ ’ `")
_OPEN_A_CLAUSE = (
    english.CONJUNCTIONS
    | english.RELATIVES
    | english.BEFORE_CLAUSES
    | word_set("so now then well yes yeah no oh um uh maybe perhaps sometimes today here there")
)
_NOT_AFTER_ITS = english.DETERMINERS - {"every"} | word_set("not been too because gonna")


def is_lookalike(pronoun: Pronoun) -> bool:
    token, last = pronoun.token, pronoun.last
    before, after = words_before(token, 2), words_after(last, 3)
    is_half = not stands_apart(token, last) and token.text[0] not in "'’"
    # "he hablado" is too short to tell its language by.
    is_spanish = pronoun.form == "he" and lowered(after, 1)[0].endswith(("ado", "ido"))
    return (
        is_half
        or is_spanish
        or _is_talked_about(pronoun, lowered(before, 2), lowered(after, 3))
        or _is_name(pronoun, before, after)
        or _is_misspelt(pronoun, before, after)
    )


def _is_talked_about(pronoun: Pronoun, before: list[str], after: list[str]) -> bool:
    """'the word "it"', "(she, her)", "he or she"."""
    is_quoted = before[0] in _QUOTES and after[after[0] in (",", ".")] in _QUOTES
    in_brackets = (before[0] == "(" and after[2] == ")") or after[0] == ")"
    for joint, other, *_ in (before, after):
        forms = {pronouns.SUBJECT_FORMS.get(other), pronoun.subject_form}
        if other in pronouns.SUBJECT_FORMS and (
            joint in ("/", "|") or (joint == "," and in_brackets)
        ):
            return True
        if joint == "or" and forms == {"he", "she"}:
            return True
    return is_quoted


def _is_name(pronoun: Pronoun, before: list[Token], after: list[Token]) -> bool:
    """ "Coach He", "He Jiankui", "Let It Be", "Henry I"."""
    token = pronoun.token
    if not token.is_title:
        return False
    follows_name = bool(before) and before[0].is_title and before[0].whitespace_ == " "
    if token.text == "I":
        is_adverb = follows_name and before[0].lower_.endswith(("ly", "day", "eah", "kay"))
        return follows_name and not (is_adverb or before[0].is_stop)
    if not may_take_capital(token):  # but "we praised Him"
        return follows_name or pronoun.form not in ("him", "his")
    is_initial = follows_name and before[0].text.endswith(".") and len(before[0]) > 2
    opens_name = pronoun.form in pronouns.SUBJECTS and bool(after) and after[0].is_title
    return (is_initial and before[0].lower_[:-1] in ("mr", "mrs", "ms", "dr", "prof")) or (
        opens_name and not pronoun.contraction and after[0].text != "I"
    )


def _is_misspelt(pronoun: Pronoun, before: list[Token], after: list[Token]) -> bool:
    """Whether "its" may stand for "it's", or "it's" and "they're" for "its" and "their"."""
    first, second, _ = lowered(after, 3)
    if pronoun.form in ("its", "their", "your"):
        return first in _NOT_AFTER_ITS or (pronoun.form == "their" and first in ("is", "are"))
    if (pronoun.form, pronoun.contraction) not in (("it", "s"), ("they", "re"), ("you", "re")):
        return False
    if first == "own":
        return True
    if not first.isalpha() or (after[0].is_stop and first in _NOT_AFTER_ITS | english.PREPOSITIONS):
        return False
    # A second verb leaves the first without a use: "It's name is Rex".
    if second in ("is", "was", "are", "were", "has") and first not in english.PRONOUNS:
        return True
    previous = before[0].lower_ if before else ""
    opens_clause = not previous.isalpha() or previous in _OPEN_A_CLAUSE or previous.endswith("ly")
    is_participle = english.ends_in_ed(first) or first in english.PARTICIPLES
    return not (opens_clause or is_participle)
