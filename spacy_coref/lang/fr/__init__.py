"""French."""

from spacy_coref.lang import Language
from spacy_coref.lang.fr.lexicon import LEXICON

LANGUAGE = Language.from_lexicon(LEXICON)
