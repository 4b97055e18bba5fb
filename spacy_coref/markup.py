"""Docs of Markdown and HTML, in which the component reads only the prose."""

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_coref.annotations.markup import IN_WORD, MarkupInfo, set_markup
from spacy_coref.document import MAX_CHARACTERS, CorefError
from spacy_coref.formats.markup import NONE, check_markup
from spacy_coref.formats.markup.layout import Layout, read_layout
from spacy_coref.formats.markup.roles import Role
from spacy_coref.pipeline.long_runs import tokenise

__all__ = ["make_doc"]


def make_doc(nlp: Language, text: str, markup: str) -> Doc:
    """A Doc for `nlp` to process, with `doc.spans["markup"]` set and `doc.text` equal to `text`.

    The prose gets the tokens that it would have alone, and each run of markup is one token.

    markup: "markdown", "html" or "none"
    """
    check_markup(markup)
    if not isinstance(text, str):
        raise CorefError(f"make_doc() takes a string, not {type(text).__name__}.")
    if len(text) > MAX_CHARACTERS:
        raise CorefError(
            f"The text is longer than the limit of {MAX_CHARACTERS:,} characters. Split it."
        )
    if markup == NONE:
        return tokenise(text, nlp.tokenizer)
    layout = read_layout(text, markup)
    prose_text, origins = layout.prose()
    prose = tokenise(prose_text, nlp.tokenizer)
    if prose.text != prose_text:
        raise CorefError("The pipeline's tokenizer changes the text. Use one that keeps it whole.")
    first, length = prose.to_array(["IDX", "LENGTH"]).reshape(-1, 2).astype(np.int64).T
    starts, ends = origins[first, 0], origins[first + length - 1, 1]
    doc, positions = _cut(nlp, layout, {*starts.tolist(), *ends.tolist()})
    for token, start, end in zip(prose, starts.tolist(), ends.tolist(), strict=True):
        # A tagger needs what the tokenizer knows: that the "ca" of "can't" is "can".
        if token.norm != token.lex.norm and len(own := doc[positions[start]]) == end - start:
            own.norm_ = token.norm_

    spans = []
    for start, end, role in layout.markup:
        word = np.searchsorted(starts, start) - 1
        is_in_word = role is Role.INLINE and word >= 0 and end < ends[word]
        label = IN_WORD if is_in_word else role.name.lower()
        spans.append(Span(doc, positions[start], positions[start] + 1, label))
    set_markup(doc, spans, MarkupInfo(markup, layout.fixed, layout.html_blocks))
    return doc


def _cut(nlp: Language, layout: Layout, cuts: set[int]) -> tuple[Doc, dict[int, int]]:
    """The source cut there and around its markup, and the token at each cut."""
    markup = {start: end for start, end, _ in layout.markup}
    words: list[str] = []
    spaces: list[bool] = []
    positions, start = {}, 0
    for end in sorted({*cuts, *markup, *markup.values(), len(layout.source)} - {0}):
        word = layout.source[start:end]
        if word == " " and spaces and not spaces[-1] and start not in markup:
            spaces[-1] = True
        else:
            words.append(word)
            spaces.append(False)
        positions[start], start = len(words) - 1, end
    return Doc(nlp.vocab, words=words, spaces=spaces), positions
