"""Sentences, quotations, phrases and names in any language: one finder for each.

Whatever needs a language's words takes its `Lexicon`. spaCy is imported only for its types.
"""
