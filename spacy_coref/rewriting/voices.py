"""Whose words each token is."""

from spacy.tokens import Doc

from spacy_coref.annotations.context import get_speakers
from spacy_coref.text.sentences import is_paragraph_break

_QUOTES = {"“": "”", "‘": "’", '"': '"'}


def find_voices(doc: Doc) -> list[tuple[str, int]]:
    """Each token's speaker and quotation. "My" means one person where these are equal."""
    speakers = get_speakers(doc) or [""] * len(doc)
    voices, quotation = [], 0
    for token, speaker in zip(doc, speakers, strict=True):
        text = token.text
        if text in _QUOTES and not quotation:
            quotation = token.i + 1
        elif quotation and (text == _QUOTES[doc[quotation - 1].text] or is_paragraph_break(text)):
            quotation = 0
        voices.append((speaker, quotation))
    return voices
