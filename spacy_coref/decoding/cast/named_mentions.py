"""The mentions of a passage that are names, and the names that stand side by side."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from spacy_coref.decoding.agreement import NARRATING, Role
from spacy_coref.decoding.cast.cast import Cast
from spacy_coref.decoding.cast.rules import CastRules
from spacy_coref.decoding.passage import Passage
from spacy_coref.text.names import Name, proper_words, read_name


def find_names(passage: Passage, roles: Sequence[Role], cast: Cast) -> dict[int, Name]:
    """By mention. Of the mentions that end one name, only the best and the likely stay usable."""
    scores, proper = passage.ranking.mention_scores, cast.words | proper_words(passage.words)
    names: dict[int, Name] = {}
    ends: set[int] = set()

    def read(mention: int) -> tuple[Name, int] | None:
        span, listed = passage.doc[slice(*passage.spans[mention])], cast.characters
        found = read_name(span, passage.lexicon, passage.phrases, proper)
        word = passage.word_of(mention)
        # In speech, anyone may be "Mother" or "Madame". In narration, only one is.
        if word in passage.lexicon.title_of and span[0].is_title and not roles[mention].is_quoted:
            found = Name((word,)), span.start
        if not listed:
            return found
        if roles[mention].voice == NARRATING:
            return (listed.narrator, span.start) if listed.narrator else None
        name = listed.find(passage.text_of(mention), found and found[0])
        return (name, passage.phrases.core(span)[-1].i) if name else found

    for mention in np.argsort(-scores, kind="stable").tolist():
        if passage.usable[mention] and (found := read(mention)):
            name, end = found
            if end in ends and scores[mention] <= 0:
                passage.usable[mention] = False
            elif scores[mention] > cast.rules.min_name_score:
                names[mention] = name
                ends.add(end)
    return dict(sorted(names.items()))


def find_meetings(
    passage: Passage, names: dict[int, Name], rules: CastRules
) -> Iterator[tuple[Name, Name]]:
    """Names a few words apart with no punctuation between."""
    for a, b in pairwise(names):
        between = passage.doc[passage.spans[a][1] : passage.spans[b][0]]
        is_near = 0 < len(between) <= rules.meeting_distance
        if is_near and all(token.is_alpha or token.is_space for token in between):
            yield names[a], names[b]
