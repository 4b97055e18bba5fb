"""A stretch of text as decoding sees it: a Doc, and the model's scores for its mentions."""

from functools import cached_property

import numpy as np
from spacy.tokens import Doc, Token

from spacy_coref.decoding.nesting import uncrossed
from spacy_coref.lang import get_language
from spacy_coref.models.contract import Ranking
from spacy_coref.text.quotations import Quotation, find_quotations


class Passage:
    def __init__(self, doc: Doc, ranking: Ranking, *, may_cross: bool, n_seen: int = 0) -> None:
        self.doc = doc
        self.n_seen = n_seen  # how many of its first tokens also ended the passage before
        self.ranking = ranking
        language = get_language(doc.lang_)
        self.lexicon, self.phrases = language.lexicon, language.phrases
        self.spans: list[list[int]] = ranking.spans.tolist()
        self.usable = np.ones(len(self.spans), bool) if may_cross else uncrossed(ranking)

    @cached_property
    def words(self) -> list[Token]:
        return [token for token in self.doc if not token.is_space]

    @cached_property
    def quotations(self) -> list[Quotation]:
        return find_quotations(self.words, self.lexicon)

    def word_of(self, mention: int) -> str:
        """The mention's word in lower case, if it has only one."""
        start, end = self.spans[mention]
        return self.phrases.word(self.doc[start]) if end == start + 1 else ""

    def head_of(self, mention: int) -> Token | None:
        return self.phrases.head(self.phrases.core(self.doc[slice(*self.spans[mention])]))

    def text_of(self, mention: int) -> str:
        return self.phrases.core_text(self.doc[slice(*self.spans[mention])])
