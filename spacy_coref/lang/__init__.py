"""All that is particular to a language, in a folder named by its code, as in `spacy.lang`.

A folder's `__init__.py` defines `LANGUAGE`. A language with no folder gets that of `xx`.
"""

import importlib
import pkgutil
from dataclasses import dataclass
from functools import cache

from spacy_coref.lang.grammar import Grammar
from spacy_coref.lang.listed import ListedGrammar, ListedPhrases
from spacy_coref.text.lexicon import Lexicon
from spacy_coref.text.phrases import Phrases


@dataclass(frozen=True)
class Language:
    lexicon: Lexicon  # its word lists
    phrases: Phrases  # how to find a mention's core, head and kind
    grammar: Grammar  # how to put a name in the place of a pronoun

    @classmethod
    def from_lexicon(
        cls,
        lexicon: Lexicon,
        *,
        phrases: type[ListedPhrases] = ListedPhrases,
        grammar: type[ListedGrammar] = ListedGrammar,
    ) -> "Language":
        """A language that has word lists, and few rules of its own or none."""
        own = phrases(lexicon)
        return cls(lexicon, own, grammar(lexicon, own))


@cache
def get_language(code: str) -> Language:
    """The language of a Doc, by its `lang_`."""
    folders = {module.name for module in pkgutil.iter_modules(__path__) if module.ispkg}
    return importlib.import_module(f"{__name__}.{code if code in folders else 'xx'}").LANGUAGE
