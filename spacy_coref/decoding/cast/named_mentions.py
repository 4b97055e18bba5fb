"""The mentions of a passage that are names, and the names that stand side by side."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from spacy_coref.decoding.cast.rules import CastRules
from spacy_coref.decoding.passage import Passage
from spacy_coref.text.names import Name, proper_words, read_name


def find_names(passage: Passage, known_words: set[str], rules: CastRules) -> dict[int, Name]:
    """By mention. Of the mentions that end one name, only the likeliest stays usable."""
    scores, proper = passage.ranking.mention_scores, known_words | proper_words(passage.words)
    best: dict[int, tuple[int, Name]] = {}
    for mention in np.argsort(-scores, kind="stable").tolist():
        span = passage.doc[slice(*passage.spans[mention])]
        if passage.usable[mention] and (
            found := read_name(span, passage.lexicon, passage.phrases, proper)
        ):
            if found[1] in best:
                passage.usable[mention] = scores[mention] > 0
            elif scores[mention] > rules.min_name_score:
                best[found[1]] = mention, found[0]
    return dict(sorted(best.values(), key=lambda item: item[0]))


def find_meetings(
    passage: Passage, names: dict[int, Name], rules: CastRules
) -> Iterator[tuple[Name, Name]]:
    """Names a few words apart with no punctuation between."""
    for a, b in pairwise(names):
        between = passage.doc[passage.spans[a][1] : passage.spans[b][0]]
        is_near = 0 < len(between) <= rules.meeting_distance
        if is_near and all(token.is_alpha or token.is_space for token in between):
            yield names[a], names[b]
