"""Sentences, quotations and names in any language: one finder for each."""
