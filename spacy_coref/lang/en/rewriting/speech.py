"""Unplanned speech, in which people hesitate and start again."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from spacy_coref.lang.grammar import Pronoun
from spacy_coref.text.lexicon import word_set
from spacy_coref.text.neighbours import words_after, words_before

if TYPE_CHECKING:
    from spacy.tokens import Token

HESITATIONS = word_set("uh um uhm erm")
_REACH = 25


def is_hesitant(token: Token) -> bool:
    near = words_before(token, _REACH) + words_after(token, _REACH)
    return any(word.lower_ in HESITATIONS and not word.is_upper for word in near)


def is_stammered(pronoun: Pronoun) -> bool:
    """Whether it is said twice, as in "so it's, it's late"."""
    said = pronoun.token.doc[pronoun.token.i : pronoun.last.i + 1]
    near = pronoun.token.doc[max(said.start - 3, 0) : said.end + 3].text.replace("’", "'")
    word = re.escape(said.text.replace("’", "'"))
    # "I gave her her hat" and "Drop it, it's hot" have two pronouns.
    gap = "( ?[,–—-]+)? " if pronoun.contraction or pronoun.form in ("he", "she", "they") else " "
    return pronoun.form != "her" and bool(re.search(rf"\b{word}{gap}{word}\b", near, re.IGNORECASE))
