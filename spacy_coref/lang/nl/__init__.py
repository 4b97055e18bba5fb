"""Dutch."""

from spacy_coref.lang import Language
from spacy_coref.lang.nl.lexicon import LEXICON

LANGUAGE = Language.from_lexicon(LEXICON)
