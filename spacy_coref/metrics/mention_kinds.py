"""Pronoun, name or nominal, told from a mention's words alone: key files carry no tags."""

from collections.abc import Sequence

from spacy_coref.lang.en.names import PARTICLES
from spacy_coref.lang.en.pronouns import PERSONAL
from spacy_coref.lang.en.words import DEMONSTRATIVES

KINDS = ("pronoun", "name", "nominal")

PRONOUNS = PERSONAL - {"'s", "’s", "’em", "ya", "y'all", "oneself"} | DEMONSTRATIVES


def mention_kind(words: Sequence[str]) -> str:
    """A rough guide for English. In other languages, pronouns count as nominals."""
    if len(words) == 1 and words[0].lower() in PRONOUNS and words[0] not in ("US", "IT"):
        return "pronoun"
    content = [word for word in words if word[0].isalpha() and word.lower() not in PARTICLES]
    return "name" if content and all(word[0].isupper() for word in content) else "nominal"
