"""Clusters as a self-contained HTML page."""

from spacy_coref.display.page import render_html

__all__ = ["render_html"]
