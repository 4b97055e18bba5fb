"""The verb after a replaced subject: contractions written out, and agreement."""

from __future__ import annotations

from itertools import pairwise, takewhile
from typing import TYPE_CHECKING

from spacy_coref.lang.en import pronouns
from spacy_coref.lang.en import words as english
from spacy_coref.lang.grammar import Change
from spacy_coref.text.lexicon import word_set
from spacy_coref.text.neighbours import lowered, words_after, words_before

if TYPE_CHECKING:
    from spacy.tokens import Token

_ADVERBS = word_set(
    "not n't never always just already also ever still even all both each often now then only "
    "sometimes once almost soon long since first too"
)
_SINGULAR = {"am": "is", "are": "is", "were": "was", "have": "has", "do": "does"}
_CLAUSE_WORDS = 20
_SAME_IN_SINGULAR = english.AUXILIARIES | english.PAST_TENSES | {"thought"}
# After "'s", these participles are nearly always perfect, and those nearly always passive.
_PERFECT = word_set(
    "been got gotten had become come begun grown risen fallen lived worked happened arrived died "
    "decided tried managed learned learnt wanted stayed agreed failed"
)
_PASSIVE = word_set(
    "called named supposed based located situated used tired married interested excited worried "
    "scared pleased bored concerned allowed complicated known born considered expected designed "
    "closed broken gone"
)
_OBJECTS = english.DETERMINERS | pronouns.OBJECTS | word_set("something nothing everything")
_ALSO_INFINITIVES = word_set("come become run put let set cut hit hurt read shut quit")


def write_out(contraction: str, verb: Token, *, plural: bool) -> str | None:
    """The full form of "s", "m", "re", "ve", "ll" or "d". None where it could be either of two."""
    if contraction in ("m", "re"):
        return "are" if plural else "is"
    if contraction == "ve":
        return "have" if plural else "has"
    if contraction == "ll":
        return "will"
    rest = past_adverbs(verb)
    word, after = lowered(rest, 2)
    tag = rest[0].tag_ if rest else ""
    participle = english.ends_in_ed(word) or word in english.PARTICIPLES or tag == "VBN"
    if contraction == "d":
        if word in _ALSO_INFINITIVES:
            return {"VBN": "had", "VB": "would"}.get(tag)
        perfect = participle and (tag == "VBN" or not word.endswith("ceed"))
        return "had" if perfect or word in ("better", "best") else "would"
    if word in _PERFECT:
        # "it's managed by a trust", but "he's lived by the sea".
        return None if after == "by" else "has"
    if not participle or word in _PASSIVE or tag == "JJ" or after == "by":
        return "is"
    if after in _OBJECTS:
        return "has"
    return {"aux": "has", "auxpass": "is", "aux:pass": "is"}.get(verb.dep_)


def make_singular(they: Token) -> list[Change] | None:
    """What must change for a singular name to replace "they". None if that is not certain."""
    before = lowered(words_before(they, 2), 2)
    if before[before[0] == "n't"] in _SINGULAR:  # "are they"
        return None
    rest = past_adverbs(they)
    if not rest or before[0] in english.AUXILIARIES:
        return []
    # "they" is as often a plural that was wrongly linked, so a word list is not enough.
    return agree(rest[0], trusts_list=False)


def agree(verb: Token, *, trusts_list: bool) -> list[Change] | None:
    """The change, if any, that a verb needs after a name. None if that is not certain."""
    # "they buy and sell" has more verbs than one. Without a parse, `conjuncts` can crash Python.
    if verb.dep_ and any(other.tag_ == "VBP" for other in verb.conjuncts):
        return None
    if verb.lower_ in _SINGULAR:
        return [_change(verb, _SINGULAR[verb.lower_])]
    is_listed = trusts_list and verb.text in english.VERBS
    if is_listed or (verb.tag_ == "VBP" and verb.is_alpha):
        return [_change(verb, _third_person(verb.lower_))]
    past = verb.tag_ in ("VBD", "MD") or english.ends_in_ed(verb.lower_)
    return [] if past or verb.lower_ in _SAME_IN_SINGULAR else None


def needs_plural(they: Token) -> bool:
    """Whether more than the next verb must agree: "they all", "they left and are glad"."""
    rest = lowered(words_after(they, _CLAUSE_WORDS), _CLAUSE_WORDS)
    words = list(takewhile(lambda word: word not in (".", "!", "?", ";"), rest))
    pairs = pairwise(word for word in words if word not in _ADVERBS)
    joined = any(joint in ("and", "but", "or", ",") and verb in _SINGULAR for joint, verb in pairs)
    return joined or rest[0] in ("all", "both", "each")


def _change(verb: Token, form: str) -> Change:
    form = form.upper() if verb.is_upper else form.title() if verb.is_title else form
    return Change(verb.idx, verb.idx + len(verb), form)


def _third_person(verb: str) -> str:
    if verb.endswith("y") and verb[-2:-1] not in "aeiou":
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "z", "o")) else "s")


def past_adverbs(token: Token) -> list[Token]:
    rest = words_after(token, 6)
    while rest and (rest[0].lower_ in _ADVERBS or _is_ly_adverb(rest[0].lower_)):
        rest = rest[1:]
    return rest


def _is_ly_adverb(word: str) -> bool:
    return word.endswith("ly") and not word.endswith(("pply", "reply", "rely", "fly"))
