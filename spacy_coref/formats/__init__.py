"""Corpus files in and out, through the plain Document. Nothing here needs spaCy."""

from spacy_coref.formats.reading import read
from spacy_coref.formats.replacing import replace_clusters
from spacy_coref.formats.selection import Selection
from spacy_coref.formats.writing import write

__all__ = ["Selection", "read", "replace_clusters", "write"]
