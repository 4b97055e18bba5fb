"""Where the core of an English mention ends, by its function words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spacy_coref.lang.en import pronouns
from spacy_coref.lang.en import words as english
from spacy_coref.text.lexicon import word_set
from spacy_coref.text.neighbours import is_hyphenated
from spacy_coref.text.phrases import POSSESSIVE_MARKS

if TYPE_CHECKING:
    from spacy.tokens import Token

# What follows these belongs to the core: "a man named Omar".
NAMING = word_set("named called")
_POSTURES = word_set("coming going living lying running sitting standing walking wearing working")


def starts_tail(words: list[Token], position: int) -> bool:
    word, before = words[position], words[position - 1]
    if is_hyphenated(word) or _expects_more(before):
        return False
    after = words[position + 1 : position + 3]
    if word.text in english.PREPOSITIONS:
        in_name = before.is_title and position > 1 and any(other.is_title for other in after)
        # Cut here, "a man fishing in Lyon" would be "a man fishing".
        needed = before.text.endswith("ing") and position > 2
        return bool(after) and word.text != "of" and not in_name and not needed
    if word.text in ("only", "just", "even") and after and after[0].text in english.PREPOSITIONS:
        return True
    if word.text in english.RELATIVES | pronouns.REFLEXIVES or word.text == "such":
        return True
    # "the van she sold", "the van the boy sold"
    if word.text == "I":
        return bool(after)
    if word.text in pronouns.SUBJECTS | english.DETERMINERS:
        return not before.is_title and not before.text.endswith("ing")
    if after and word.text.endswith("ly") and not before.is_stop:  # "a law formally ending it"
        return position > 1 and len(after) > 1 and _starts_participle(after[0], before, after[1])
    return bool(after) and _starts_participle(word, before, after[0])


def _expects_more(word: Token) -> bool:
    """Whether a phrase cannot end with this word."""
    return (
        word.lower_ in english.DETERMINERS - english.DEMONSTRATIVES
        or word.lower_ in english.PREPOSITIONS | english.CONJUNCTIONS | POSSESSIVE_MARKS
        or word.lower_ in ("all", "both", "half", "such", "quite", "only", "just", "even", ",")
    )


def _starts_participle(word: Token, before: Token, after: Token) -> bool:
    """ "a report published in May", "a man holding a hat", but not "the old painted door"."""
    if word.text in NAMING:
        return False
    takes_object = after.text in english.DETERMINERS
    if word.text.endswith("ing"):
        after_plural = (
            before.is_lower and before.text.endswith("s") and before.text[-2:] not in ("ss", "us")
        )
        posture = word.text in _POSTURES and after.text in english.PREPOSITIONS
        return (
            takes_object
            or posture
            or (after_plural and after.text != "of" and not word.text.endswith("thing"))
        )
    participle = english.ends_in_ed(word.text) or word.text in english.PARTICIPLES
    return participle and (takes_object or after.text in english.PREPOSITIONS - {"of"})
