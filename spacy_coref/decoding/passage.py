"""A stretch of text as decoding sees it: its mentions, its names and its speeches."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from spacy.tokens import Doc

from spacy_coref.annotations.context import get_speakers
from spacy_coref.annotations.cores import core_text
from spacy_coref.decoding.agreement import Role
from spacy_coref.decoding.dialogue.turns import Turn, find_turns
from spacy_coref.decoding.nesting import uncrossed
from spacy_coref.models.contract import Ranking
from spacy_coref.text.lexicon import lexicon_of
from spacy_coref.text.names import Name, proper_words, read_name
from spacy_coref.text.quotations import find_quotations

# A name with a lower mention score is left to the model.
_MIN_NAME_SCORE = -2.0
# From this mention score up, the model knows what a word is.
_SURE = 1.0
# How many tokens apart two names can be and still meet.
_NEAR = 4


class Passage:
    def __init__(self, doc: Doc, ranking: Ranking, *, may_cross: bool, n_seen: int = 0) -> None:
        self.doc = doc
        self.n_seen = n_seen  # how many of its first tokens also ended the passage before
        self.ranking = ranking
        self.lexicon = lexicon_of(doc.lang_)
        self.spans: list[list[int]] = ranking.spans.tolist()
        self.usable = np.ones(len(self.spans), bool) if may_cross else uncrossed(ranking)
        self.words = [token for token in doc if not token.is_space]
        self.quotations = find_quotations(self.words)

    def roles(self) -> list[Role]:
        speakers = get_speakers(self.doc) or [""] * len(self.doc)
        quoted = np.zeros(len(self.doc), bool)
        for quotation in self.quotations:
            quoted[self.words[quotation.opening].i : self.words[quotation.closing - 1].i + 1] = True
        return [
            Role(
                self.lexicon.persons.get(self.word_of(mention), ""), quoted[start], speakers[start]
            )
            for mention, (start, _) in enumerate(self.spans)
        ]

    def turns(self) -> list[Turn]:
        if not self.quotations:
            return []
        places = {word.i: place for place, word in enumerate(self.words)}
        likely = np.flatnonzero(self.usable & (self.ranking.mention_scores > 0)).tolist()
        ranges = {(places[self.spans[m][0]], places[self.spans[m][1] - 1] + 1): m for m in likely}
        return find_turns(self.words, self.quotations, ranges, self.lexicon)

    def names(self, known_words: set[str]) -> dict[int, Name]:
        """The mentions that are names. Of those that end one name, only the likeliest is usable."""
        scores, proper = self.ranking.mention_scores, known_words | proper_words(self.words)
        best: dict[int, tuple[int, Name]] = {}
        for mention in np.argsort(-scores, kind="stable").tolist():
            start, end = self.spans[mention]
            if self.usable[mention] and (
                found := read_name(self.doc[start:end], self.lexicon, proper)
            ):
                if found[1] in best:
                    self.usable[mention] = scores[mention] > 0
                elif scores[mention] > _MIN_NAME_SCORE:
                    best[found[1]] = mention, found[0]
        return dict(sorted(best.values(), key=lambda item: item[0]))

    def meetings(self, names: dict[int, Name]) -> Iterator[tuple[Name, Name]]:
        """Names a few words apart with no punctuation between, as in "Jane wrote to Lydia"."""
        for a, b in pairwise(names):
            between = self.doc[self.spans[a][1] : self.spans[b][0]]
            if 0 < len(between) <= _NEAR and all(t.is_alpha or t.is_space for t in between):
                yield names[a], names[b]

    def is_unfamiliar(self, mention: int) -> bool:
        """Whether it is one capitalised word, which the model doubts is a mention at all."""
        word = self.doc[self.spans[mention][0]]
        is_capitalised = bool(self.word_of(mention)) and word.is_title and not word.is_stop
        return is_capitalised and self.ranking.mention_scores[mention] < _SURE

    def word_of(self, mention: int) -> str:
        """The mention's word in lower case, if it has only one."""
        start, end = self.spans[mention]
        return self.doc[start].lower_ if end == start + 1 else ""

    def text_of(self, mention: int) -> str:
        return core_text(self.doc[slice(*self.spans[mention])])
