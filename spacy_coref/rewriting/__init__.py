"""Text whose pronouns are replaced by what they refer to. The way in is `doc._.coref.resolve`."""

from spacy_coref.lang.en.rewriting.her import is_possessive_her
from spacy_coref.rewriting.edits import Edit, Resolution

__all__ = ["Edit", "Resolution", "is_possessive_her"]
