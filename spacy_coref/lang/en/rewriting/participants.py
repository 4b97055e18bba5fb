"""Putting a speaker's name in the place of "I", and a listener's in the place of "you"."""

from __future__ import annotations

import re
from itertools import pairwise, takewhile
from typing import TYPE_CHECKING

from spacy_coref.lang.en import words as english
from spacy_coref.lang.en.rewriting import substitution, verbs
from spacy_coref.lang.grammar import Change, Pronoun, Wording
from spacy_coref.text.neighbours import lowered, words_after, words_before
from spacy_coref.text.sentences import SENTENCE_ENDS
from spacy_coref.text.spelling import Spelling, match_case

if TYPE_CHECKING:
    from spacy.tokens import Token

_SUBJECTS = dict.fromkeys(("i", "me", "my", "mine"), "i") | dict.fromkeys(
    ("you", "your", "yours"), "you"
)
_GOVERN = (english.PREPOSITIONS | english.VERBS | english.PAST_TENSES) - {"do", "than", "like"}
_REACH = 25
# Set phrases, "you" for several people, and "you" for anyone. "_" is the pronoun.
_NOBODY_IN_PARTICULAR = re.compile(
    r"\b(thank|bless|mind|see|of|excuse|pardon|let|believe|trust|dear|oh|if|when|whenever|once) "
    r"_(you|me) |\boh _my |_my (god|gosh|goodness|dear|lord|bad|honour|honor)\b|_i mean\b"
    r"|_your (honour|honor|majesty|grace)\b|(?<!do )(?<!did )_you (know|see|get|can|ca|never)\b"
    r"|_you (\S+ )?(all|both|guys|two|three|people|folks|each)\b|(?<!\bis )(?<!\bof )_mine\b"
    r"(?<!was _mine)|\b(yourself|yourselves|myself)\b"
)


def find_participant(token: Token) -> Pronoun | None:
    if (form := token.lower_) not in _SUBJECTS:
        return None
    ending = token.doc[token.i + 1 : token.i + 2].text.lower().replace("’", "'")
    if not token.whitespace_ and ending in ("'m", "'re", "'ve", "'ll", "'d"):
        return Pronoun(token, token.nbor(), form, _SUBJECTS[form], ending[1:])
    return Pronoun(token, token, form, _SUBJECTS[form])


def replace(pronoun: Pronoun, name: Wording, spelling: Spelling) -> list[Change]:
    token, last = pronoun.token, pronoun.last
    before = lowered(words_before(token, 3), 3)
    following = lowered(words_after(token, _REACH), _REACH)
    after = list(takewhile(lambda word: word not in SENTENCE_ENDS, following))
    # "I am Marta", "my name is Marta"
    says_name = not set(name.text.lower().split()).isdisjoint(after[:4])
    context = " ".join([*before[1::-1], f"_{pronoun.form}", *after[:4], ""])
    if says_name or _NOBODY_IN_PARTICULAR.search(context) or substitution.must_stay(pronoun):
        return []
    text = name.text
    agreement: list[Change] | None = []
    if substitution.is_possessive(token):
        text = name.possessive(spelling.apostrophe)
    elif pronoun.form != "me" and not _is_object(pronoun, before[0], after):
        is_question = following[len(after) : len(after) + 1] == ["?"]
        agreement = _agree(pronoun, before, after, is_question=is_question)
    if pronoun.contraction:
        if not (verb := verbs.write_out(pronoun.contraction, last, plural=False)):
            return []
        text += f" {verb}"
    if agreement is None:
        return []
    # "I" has a capital wherever it stands.
    text = match_case(text, token) if len(token) > 1 else text
    return sorted([Change(token.idx, last.idx + len(last), text), *agreement])


def _is_object(pronoun: Pronoun, before: str, after: list[str]) -> bool:
    if pronoun.form != "you" or pronoun.contraction or before in english.BEFORE_CLAUSES:
        return False
    is_verb = bool(after) and (english.is_finite(after[0]) or after[0] in english.VERBS)
    governs = english.ends_in_ed(before) or before.endswith("ing") or before in _GOVERN
    return governs and not is_verb


def _agree(
    subject: Pronoun, before: list[str], after: list[str], *, is_question: bool
) -> list[Change] | None:
    """What must change for a name to be the subject. None if that is not certain."""
    is_negated = before[0] == "n't"
    if before[is_negated] in english.AUXILIARIES and not subject.contraction:
        verb = words_before(subject.token, 2)[is_negated]
        return verbs.agree(verb, trusts_list=False) if is_question else None
    if subject.contraction:
        changes, is_present = [], subject.contraction in ("m", "re", "ve")
    else:
        rest = verbs.past_adverbs(subject.token)
        if not rest or (agreed := verbs.agree(rest[0], trusts_list=True)) is None:
            return None
        changes, is_present = agreed, bool(agreed)
    # "Teo and I are", "I buy and sell"
    is_paired = before[0] in ("and", "or") and before[1].isalpha()
    has_second = verbs.needs_plural(subject.last) or any(
        joint in ("and", "or", "but") and word in english.VERBS for joint, word in pairwise(after)
    )
    return None if is_present and (is_paired or has_second) else changes
