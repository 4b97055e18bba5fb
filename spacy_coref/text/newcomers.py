"""A tag that brings in a new speaker, as in: "Mind the rope," a sailor called.

Under a scheme without singletons, a model may give such a speaker no mention at all.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from spacy_coref.text.lexicon import Lexicon
from spacy_coref.text.quotations import Quotation
from spacy_coref.text.sentences import starts_paragraph

if TYPE_CHECKING:
    from spacy.tokens import Token

# With the article. The bounds of a longer phrase are for the model to find.
_MAX_WORDS = 3


def find_newcomer(
    words: list[Token], quotation: Quotation, lexicon: Lexicon
) -> tuple[int, int] | None:
    """The tokens of the indefinite phrase in the tag after the quotation, if there is one."""
    after = words[quotation.end : quotation.end + _MAX_WORDS + 2]
    # Without such a mark inside, it may be a term, or the tag may be that of the next speech.
    if len(after) < 3 or words[quotation.closing - 1].text not in ",?!":
        return None
    if starts_paragraph(after[0]):
        return None
    if after[0].text in lexicon.speech_verbs:
        after = after[1:]
        ends = [word.is_punct for word in after]
    else:
        ends = [word.text in lexicon.speech_verbs for word in after[: _MAX_WORDS + 1]]
    phrase = after[: ends.index(True)] if any(ends) else []
    if phrase and lexicon.is_adverb and lexicon.is_adverb(phrase[-1].lower_):
        phrase = phrase[:-1]
    if len(phrase) < 2 or phrase[0].text not in lexicon.indefinite_articles:
        return None
    return (phrase[0].i, phrase[-1].i + 1) if all(word.is_alpha for word in phrase) else None
