"""English."""

from spacy_coref.lang import Language
from spacy_coref.lang.en.lexicon import LEXICON
from spacy_coref.lang.en.phrases import PHRASES
from spacy_coref.lang.en.rewriting.grammar import EnglishGrammar

LANGUAGE = Language(LEXICON, PHRASES, EnglishGrammar(LEXICON, PHRASES))
