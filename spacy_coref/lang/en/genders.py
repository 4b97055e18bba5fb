"""An English word's counterpart in the other gender, for altering training texts."""

from collections.abc import Sequence

from spacy_coref.lang.en.pronouns import GENDERED
from spacy_coref.lang.en.rewriting.her import is_possessive_her
from spacy_coref.text.lexicon import CASES, FEMININE, MASCULINE

_PAIRS = [
    pair.split("/")
    for pair in (
        "man/woman men/women boy/girl boys/girls father/mother "
        "fathers/mothers son/daughter sons/daughters brother/sister brothers/sisters "
        "husband/wife husbands/wives uncle/aunt nephew/niece king/queen prince/princess "
        "gentleman/lady gentlemen/ladies grandfather/grandmother grandson/granddaughter "
        "grandpa/grandma dad/mom daddy/mommy papa/mamma boyfriend/girlfriend lad/lass "
        "mr./mrs. mr/mrs sir/madam monsieur/madame duke/duchess emperor/empress male/female "
        "landlord/landlady widower/widow master/mistress guy/gal spokesman/spokeswoman"
    ).split()
]
_PAIRS += ([getattr(GENDERED[gender], case) for gender in (MASCULINE, FEMININE)] for case in CASES)
OPPOSITES = dict(_PAIRS) | {b: a for a, b in _PAIRS}
OPPOSITES |= {"ms.": "mr.", "ms": "mr", "mum": "dad", "maid": "valet"}
_BEFORE_A_NAME = {"Miss": "Mr.", "Lady": "Lord", "Lord": "Lady", "Sir": "Dame"}


def opposite(words: Sequence[str], i: int) -> str:
    """The counterpart of `words[i]`, or the word itself if it has no gender."""
    word = words[i].lower()
    following = words[i + 1] if i + 1 < len(words) else "."
    if word == "her":
        return "his" if is_possessive_her(words, i) else "him"
    if word == "his":
        return "hers" if following in ".,;:!?" else "her"
    if following.istitle() and words[i] in _BEFORE_A_NAME:
        return _BEFORE_A_NAME[words[i]]
    return OPPOSITES.get(word, words[i])
