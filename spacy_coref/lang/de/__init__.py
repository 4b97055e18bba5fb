"""German."""

from spacy_coref.lang import Language
from spacy_coref.lang.de.lexicon import LEXICON
from spacy_coref.lang.de.rules import GermanGrammar, GermanPhrases

LANGUAGE = Language.from_lexicon(LEXICON, phrases=GermanPhrases, grammar=GermanGrammar)
