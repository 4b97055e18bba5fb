"""Spanish."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from spacy_coref.lang import Language
from spacy_coref.lang.es.lexicon import LEXICON
from spacy_coref.lang.listed import ListedPhrases

if TYPE_CHECKING:
    from spacy.tokens import Token

# An infinitive or a gerund with a pronoun attached: "verlo", "dándosela". Two nouns look the same.
_WITH_CLITIC = re.compile(
    r"(?!(per|char)las?$)\w*([aeiáéí]r|ndo)(se|me|te|nos)?(l[aeo]s?|se|me|nos)"
)


class SpanishPhrases(ListedPhrases):
    def is_clause(self, core: list[Token]) -> bool:
        has_clitic = len(core) == 1 and core[0].is_lower and _WITH_CLITIC.fullmatch(core[0].text)
        return bool(has_clitic) or super().is_clause(core)


LANGUAGE = Language.from_lexicon(LEXICON, phrases=SpanishPhrases)
