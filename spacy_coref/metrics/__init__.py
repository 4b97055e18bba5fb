"""Coreference metrics as pure functions, with the values of the reference scorers."""

from spacy_coref.metrics.counts import Score
from spacy_coref.metrics.reports import score_documents
from spacy_coref.metrics.scores import Scores, score_clusters

__all__ = ["Score", "Scores", "score_clusters", "score_documents"]
