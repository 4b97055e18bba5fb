"""Corpus files in and out, through the plain Document. Nothing here needs spaCy."""

from spacy_coref.formats.reading import read

__all__ = ["read"]
