"""Whether a mention of one word is a noun. Without a sign that it is, it may be a verb."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from spacy_coref.lang.en import words as english
from spacy_coref.lang.en.rewriting.nouns import PLURALS
from spacy_coref.text.edges import stands_apart
from spacy_coref.text.lexicon import word_set
from spacy_coref.text.neighbours import lowered, words_after, words_before
from spacy_coref.text.phrases import POSSESSIVE_MARKS
from spacy_coref.text.sentences import in_heading, may_take_capital
from spacy_coref.text.spelling import Spelling

if TYPE_CHECKING:
    from spacy.tokens import Token

_NOUN = re.compile(
    r".{3,}(tion|sion|ness|ity|ment|ism|ology|ance|ence|ship|ware|[ae]cy)|water|money|food|music|"
    r"bread|coffee|tea|milk|rice|salt|sugar|oil|gold|data|energy|power|software|life|art|air"
)
_IN_HEADLINES = word_set("man woman boy girl child baby teen teenager mother father driver student")
# After a word that opens a sentence, these show an order: "Start with the lid", "Stir well".
_AFTER_ORDERS = (
    (english.DETERMINERS | english.PREPOSITIONS | english.PRONOUNS) - POSSESSIVE_MARKS
) | word_set("well early again now away back together often hard fast small first")


def is_noun(word: Token, spelling: Spelling) -> bool:
    (before,), after = lowered(words_before(word, 1), 1), lowered(words_after(word, 2), 2)
    if not word.is_lower:
        # A headline's first word has a capital and no article: "Man held in Lyon".
        if word.lower_ in _IN_HEADLINES and in_heading(word):
            return False
        # Nor does it show whether "Lisbon-based Italian" ends in a name.
        if word.is_title and in_heading(word) and _is_modified(word, before):
            return False
        is_name = word.text in spelling.names or not (word.is_title and may_take_capital(word))
        return is_name or word.text.endswith("s") or not _is_order(word, after, spelling)
    if before == "{" or not stands_apart(word, word):
        return False
    if word.pos_:
        return word.pos_ in ("NOUN", "PROPN")
    if not word.is_alpha or word.text in PLURALS or word.text.endswith("s"):
        return True
    is_subject = after[0] in english.AUXILIARIES
    if word.text.endswith("ing"):
        return is_subject
    is_governed = before in english.PREPOSITIONS - {"to", "than"} | {"has", "have", "had"}
    return (
        is_subject or is_governed or word.text in spelling.nouns or bool(_NOUN.fullmatch(word.text))
    )


def _is_modified(word: Token, before: str) -> bool:
    is_compound = word.i > 1 and word.nbor(-2).text == "-"
    return before.isalpha() and (is_compound or english.ends_in_ed(before))


def _is_order(word: Token, after: list[str], spelling: Spelling) -> bool:
    first, second = after
    if english.may_be_finite(first) or first in POSSESSIVE_MARKS or word.pos_ == "PROPN":
        return False
    if first.endswith("ly") and english.may_be_finite(second):
        return False
    is_common = word.lower_ in spelling.lower_case and word.lower_ not in spelling.nouns
    follows = first in _AFTER_ORDERS - {"of", "who", "which"} or first.endswith(("ly", "ing"))
    return follows or is_common or word.pos_ == "VERB" or word.lower_ in english.VERBS
