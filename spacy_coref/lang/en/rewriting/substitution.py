"""Putting a name in the place of an English third-person pronoun."""

from __future__ import annotations

import re
from itertools import takewhile
from typing import TYPE_CHECKING

from spacy_coref.lang.en import pronouns
from spacy_coref.lang.en import words as english
from spacy_coref.lang.en.pronouns import SUBJECT_FORMS
from spacy_coref.lang.en.rewriting import verbs
from spacy_coref.lang.en.rewriting.her import is_doubtful_after, is_possessive_her, may_be_object
from spacy_coref.lang.en.rewriting.speech import is_stammered
from spacy_coref.lang.grammar import Change, Pronoun, Wording
from spacy_coref.text.lexicon import word_set
from spacy_coref.text.neighbours import lowered, words_after, words_before
from spacy_coref.text.spelling import Spelling, match_case

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_SUBJECTS = pronouns.TABLE.forms("subject", persons=(3,))
_OBJECTS = pronouns.OBJECTS.intersection(SUBJECT_FORMS)
_POSSESSIVES = pronouns.POSSESSIVE_DETERMINERS | pronouns.TABLE.forms("possessive")
# spaCy splits "it's" and "theyre" in two. Other tokenizers may not.
_CONTRACTED = re.compile(f"({'|'.join(sorted(_SUBJECTS))})'?(s|re|ve|ll|d)")
_REPORTS = word_set(
    "alleged assumed believed claimed estimated expected feared hoped known reported rumored "
    "rumoured said thought understood clear unclear likely unlikely possible unknown"
)
_FLOATED = {("them", "all"), ("them", "both"), ("them", "each"), ("it", "all")}
_LOOKING = word_set("look looks looked looking glance glanced glancing")
_SELF_VERBS = {
    "with": word_set(
        "take takes took taken taking bring brings brought bringing carry carries carried carrying"
    ),
    "behind": _LOOKING | word_set("shut shuts shutting close closes closed closing dragging"),
    "about": _LOOKING,
    "around": _LOOKING,
}
_NEW_CLAUSE = pronouns.SUBJECTS - {"it", "you"} | word_set("and but to who which up place")
_ENDS_PHRASE = (
    english.PREPOSITIONS | english.CONJUNCTIONS | english.PRONOUNS | english.AUXILIARIES | {"but"}
)
# "for his part", "made its way": the word after the pronoun, and those that come before it.
_IDIOMS = {
    "part": word_set("for"),
    "way": word_set("make makes made making find finds found work works worked"),
    "best": word_set("do does did done doing try tries tried trying"),
}
_STYLES = word_set("majesty highness excellency lordship ladyship holiness eminence")


def find_pronoun(mention: Span) -> Pronoun | None:
    """The third-person pronoun that a mention is, perhaps with a word of emphasis after it."""
    words = [word for word in mention[:4] if not word.is_space]
    if not words or (words[0].text == "IT" and not _is_shouted(words[0])):
        return None
    token = last = words[0]
    text = token.lower_.replace("’", "'")
    pronoun = Pronoun(token, token, text, SUBJECT_FORMS[text]) if text in SUBJECT_FORMS else None
    if pronoun and not token.whitespace_ and token.i + 1 < len(token.doc):
        last = token.nbor()
        text += last.lower_.replace("’", "'")
    # Without an apostrophe, one token is a word of its own: "here", "shed".
    if (last != token or "'" in text) and (match := _CONTRACTED.fullmatch(text)):
        pronoun = Pronoun(token, last, match[1], match[1], match[2])
    emphasis = pronouns.REFLEXIVES | {"all", "both"}
    if pronoun and all(word.i <= pronoun.last.i or word.lower_ in emphasis for word in words):
        return pronoun
    return None


def _is_shouted(token: Token) -> bool:
    return any(word.is_upper for word in words_before(token, 1) + words_after(token, 1))


def is_possessive(token: Token) -> bool:
    if token.lower_ != "her":
        return token.lower_ in _POSSESSIVES
    # Elsewhere the words are clear, and a tagger only adds its own slips.
    (before,), (after,) = lowered(words_before(token, 1), 1), lowered(words_after(token, 1), 1)
    if is_doubtful_after(before) and after not in ("home", "back"):
        if token.tag_ in ("PRP", "PRP$"):
            return token.tag_ == "PRP$"
        if token.morph.get("PronType", []):
            return "Poss=Yes" in token.morph
    start = max(token.i - 4, 0)
    return is_possessive_her(
        [word.text for word in token.doc[start : token.i + 8]], token.i - start
    )


def must_stay(pronoun: Pronoun) -> bool:
    token = pronoun.token
    before, after = lowered(words_before(token, 3), 3), lowered(words_after(pronoun.last, 3), 3)
    # "on her own", "a room of her own"
    idiom = after[0] == "own" and (not after[1].isalpha() or after[1] in _ENDS_PHRASE)
    idiom |= before[0] in _IDIOMS.get(after[0], ()) and after[1] != "of"
    titled = after[after[0] in ("royal", "imperial", "serene")] in _STYLES and is_possessive(token)
    restricted = pronoun.form in _SUBJECTS and after[0] == "who" and before[0] not in ("was", "is")
    # "We fed them all", but not "We gave them all the hay".
    floated = (pronoun.form, after[0]) in _FLOATED and after[1] not in english.DETERMINERS
    fixed = idiom or titled or restricted or floated or _is_doubtful_her(token)
    fixed |= is_stammered(pronoun) or _has_loose_clitic(token)
    return fixed or _is_tag(before, after) or _means_self(token) or _holds_place(pronoun)


def _has_loose_clitic(token: Token) -> bool:
    """ "they 're", in text that has been tokenized."""
    return bool(re.match(r"\w+ ['’](s|re|ve|ll|d)\b", token.doc[token.i : token.i + 3].text))


def _is_doubtful_her(token: Token) -> bool:
    """ "It made her smile" and "She made her bed" have the same shape."""
    if token.lower_ != "her" or not is_possessive(token):
        return False
    (before,), after = lowered(words_before(token, 1), 1), lowered(words_after(token, 2), 2)
    return may_be_object(before, *after, is_tagged=bool(token.tag_))


def _means_self(token: Token) -> bool:
    """In "Ines took it with her", English has a plain pronoun for a reflexive one."""
    preposition, *earlier = lowered(words_before(token, 7), 7)
    if token.lower_ not in _OBJECTS or is_possessive(token):
        return False
    clause = takewhile(lambda word: word.isalpha() and word not in _NEW_CLAUSE, earlier)
    return not _SELF_VERBS.get(preposition, frozenset()).isdisjoint(clause)


def _holds_place(pronoun: Pronoun) -> bool:
    """In "It is odd that he left", the subject is the clause."""
    (verb,) = lowered(words_after(pronoun.token, 1), 1)
    if pronoun.form != "it" or verb not in ("is", "was", "'s", "seems", "seemed"):
        return False
    state, *rest = lowered(verbs.past_adverbs(words_after(pronoun.token, 1)[0]), 3)
    subjects = english.DETERMINERS | pronouns.SUBJECTS
    if state in _REPORTS and rest[0] in subjects | {"whether", "if", "how", "why", "who", "what"}:
        return True
    return rest[0] == "that" and rest[1] in subjects


def _is_tag(before: list[str], after: list[str]) -> bool:
    """ "It is late, isn't it?" """
    verb, mark = before[1:] if before[0] == "n't" else before[:2]
    end = after[after[0] == "not"]
    finite = verb in english.AUXILIARIES | {"ai"} and verb not in ("be", "been", "being")
    ends = end == "?" or (before[0] == "n't" and not end.isalpha())
    return (
        finite and ends and (mark in (",", "—", "--", ".") or (before[0] == "n't" and end != "?"))
    )


def replace(pronoun: Pronoun, name: Wording, spelling: Spelling) -> list[Change]:
    token, last, apostrophe = pronoun.token, pronoun.last, spelling.apostrophe
    singular_they = pronoun.form == "they" and not name.plural
    if singular_they and verbs.needs_plural(last):
        return []
    text = name.possessive(apostrophe) if is_possessive(token) else name.text
    end = last.idx + len(last)
    agreement: list[Change] | None = []
    if pronoun.contraction:
        verb = verbs.write_out(pronoun.contraction, last, plural=name.plural)
        text += f" {verb}" if verb else apostrophe + pronoun.contraction
    elif singular_they:
        agreement = verbs.make_singular(token)
    if agreement is None:
        return []
    text = match_case(text, token)
    if token.i and not token.nbor(-1).whitespace_ and token.nbor(-1).is_alpha:  # "get'em"
        text = " " + text
    # The full stop of "Norvel Inc." also ends the sentence.
    if text.endswith(".") and not last.whitespace_ and lowered(words_after(last, 1), 1) == ["."]:
        text = text[:-1]
    return [Change(token.idx, end, text), *agreement]
