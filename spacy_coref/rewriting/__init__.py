"""Text whose pronouns are replaced by what they refer to. The way in is `doc._.coref.resolve`."""

from spacy_coref.rewriting.edits import Edit, Resolution
from spacy_coref.rewriting.her import is_possessive_her

__all__ = ["Edit", "Resolution", "is_possessive_her"]
