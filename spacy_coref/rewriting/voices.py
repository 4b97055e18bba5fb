"""Whose words each token is."""

from spacy.tokens import Doc

from spacy_coref.annotations.context import get_speakers
from spacy_coref.lang import get_language
from spacy_coref.text.quotations import find_quotations


def find_voices(doc: Doc) -> list[tuple[str, int]]:
    """Each token's speaker and quotation. "My" means one person where these are equal."""
    words = [token for token in doc if not token.is_space]
    quotations = [0] * len(doc)
    # A quotation inside another comes later, and takes its own words back.
    for number, quotation in enumerate(find_quotations(words, get_language(doc.lang_).lexicon), 1):
        for word in words[quotation.opening : quotation.closing]:
            quotations[word.i] = number
    return list(zip(get_speakers(doc) or [""] * len(doc), quotations, strict=True))
