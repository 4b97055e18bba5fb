"""Whose words each token is, and to whom they are said."""

from typing import NamedTuple

from spacy.tokens import Doc

from spacy_coref.annotations.context import find_speakers
from spacy_coref.lang import get_language
from spacy_coref.text.quotations import find_quotations


class Voice(NamedTuple):
    speaker: str
    quotation: int  # 0 outside quotation marks
    listener: str

    def is_same(self, other: "Voice") -> bool:
        """Whether "my" means one person in both."""
        return (self.speaker, self.quotation) == (other.speaker, other.quotation)


def find_voices(doc: Doc) -> list[Voice]:
    """For each token. Nobody is an empty string."""
    words = [token for token in doc if not token.is_space]
    quotations = [0] * len(doc)
    # A quotation inside another comes later, and takes its own words back.
    for number, quotation in enumerate(find_quotations(words, get_language(doc.lang_).lexicon), 1):
        for word in words[quotation.opening : quotation.closing]:
            quotations[word.i] = number
    speakers = find_speakers(doc) or [""] * len(doc)
    return list(map(Voice, speakers, quotations, _listeners(speakers)))


def _listeners(speakers: list[str]) -> list[str]:
    """The other of two speakers. Among more, there is no telling who is addressed."""
    named = list(set(speakers) - {""})
    other = dict(zip(named, reversed(named), strict=True)) if len(named) == 2 else {}
    return [other.get(speaker, "") for speaker in speakers]
