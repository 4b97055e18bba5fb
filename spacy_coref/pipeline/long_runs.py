"""Long runs of characters without a space, such as data dumps, and what they cost."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

from spacy_coref.document import CorefError

if TYPE_CHECKING:
    from spacy.tokens import Doc

_LONG_RUN = re.compile(r"(?<!\S)\S{1000,}")
# A piece ends with punctuation, so that no word is cut, even in a script without spaces.
_PIECE = re.compile(r".{100}[^\W_]*+.(?=.)")
# As many tokens as a segment has by default.
_STRETCH_TOKENS = 3000
MAX_STRETCH_CHARACTERS = 500_000
# ASCII alone, as Chinese or Thai may go on without a space for as long as they like.
_DATA = re.compile(rf"(?<![!-~])[!-~]{{{MAX_STRETCH_CHARACTERS + 1}}}")
_REMEDY = "Take out data such as tables of numbers or encoded images"


def tokenise(text: str, tokenizer: Callable[[str], Doc]) -> Doc:
    """Like `tokenizer(text)`, but in linear time.

    spaCy searches a whole run again for each symbol that it splits off, so that 20,000 equals
    signs take minutes. A run of 1,000 characters or more is therefore handed over in pieces.
    """
    from spacy.tokens import Doc

    cuts = []
    for run in _LONG_RUN.finditer(text):
        end = run.start()
        while piece := _PIECE.match(text, end, run.end()):
            cuts.append(end := piece.end())
    if not cuts:
        return tokenizer(text)
    docs = [tokenizer(text[start:end]) for start, end in pairwise([0, *cuts, len(text)])]
    words = [token.text for doc in docs for token in doc]
    spaces = [bool(token.whitespace_) for doc in docs for token in doc]
    return Doc(docs[0].vocab, words=words, spaces=spaces)


def check_runs(text: str, place: str) -> None:
    """Refuse, without a tokenizer, the plainest case of what `check_token_lengths` refuses."""
    if len(text) > MAX_STRETCH_CHARACTERS and (data := _DATA.search(text)):
        raise CorefError(
            f"{place}: from character {data.start():,} ({data[0][:20]!r}...), the text has no "
            f"space for over {MAX_STRETCH_CHARACTERS:,} characters. {_REMEDY}."
        )


def check_token_lengths(doc: Doc) -> None:
    """Segments are counted in tokens, so very long ones would take memory without bound."""
    if not len(doc) or doc[-1].idx + len(doc[-1]) <= MAX_STRETCH_CHARACTERS:
        return
    before = [0, *accumulate(len(token.text.strip()) for token in doc)]
    for end in range(1, len(doc) + 1):
        start = max(end - _STRETCH_TOKENS, 0)
        if before[end] - before[start] > MAX_STRETCH_CHARACTERS:
            longest = max(doc[start:end], key=lambda token: len(token.text.strip()))
            raise CorefError(
                f"The tokens around character {longest.idx:,} ({longest.text[:20]!r}...) are too "
                f"long: any {_STRETCH_TOKENS:,} in a row may hold up to {MAX_STRETCH_CHARACTERS:,} "
                f"characters. {_REMEDY}, or use the tokenizer of the text's language."
            )
