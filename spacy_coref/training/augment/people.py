"""The people of an English text given other names and genders, so that neither is a shortcut."""

import random
from collections.abc import Sequence

from spacy_coref.annotations.words import word_set
from spacy_coref.document import Document
from spacy_coref.rewriting.her import is_possessive_her
from spacy_coref.training.augment.names import FEMININE, MASCULINE, SURNAMES

_PAIRS = [
    pair.split("/")
    for pair in (
        "he/she himself/herself man/woman men/women boy/girl boys/girls father/mother "
        "fathers/mothers son/daughter sons/daughters brother/sister brothers/sisters "
        "husband/wife husbands/wives uncle/aunt nephew/niece king/queen prince/princess "
        "gentleman/lady gentlemen/ladies grandfather/grandmother grandson/granddaughter "
        "grandpa/grandma dad/mom daddy/mommy papa/mamma boyfriend/girlfriend lad/lass "
        "mr./mrs. mr/mrs sir/madam monsieur/madame duke/duchess emperor/empress male/female "
        "landlord/landlady widower/widow master/mistress guy/gal spokesman/spokeswoman"
    ).split()
]
_OPPOSITES = dict(_PAIRS) | {b: a for a, b in _PAIRS}
_OPPOSITES |= {"him": "her", "hers": "his", "ms.": "mr.", "ms": "mr", "mum": "dad", "maid": "valet"}
_BEFORE_A_NAME = {"Miss": "Mr.", "Lady": "Lord", "Lord": "Lady", "Sir": "Dame"}
_TITLES = word_set(
    "miss lord dr. dr doctor captain colonel general major professor president judge justice "
    "senator saint st. old young little poor dear the god i o oh"
).union(_OPPOSITES, ("his", "her"))
_GENDERS = dict.fromkeys(word_set("he him his himself"), True)
_GENDERS |= dict.fromkeys(word_set("she her hers herself"), False)


def recast(document: Document, rng: random.Random, *, swap_genders: bool) -> tuple[str, ...]:
    """The document's words, one for one, with a new name for everyone who is a he or a she."""
    names = _new_names(document, rng, swap_genders)
    words = document.words
    new = list(words)
    for i, word in enumerate(words):
        if word[0].isupper() and word.title() in names:
            new[i] = _like(word, names[word.title()])
        elif swap_genders:
            new[i] = _like(word, _opposite(words, i))
    return tuple(new)


def _new_names(document: Document, rng: random.Random, swap_genders: bool) -> dict[str, str]:
    given: dict[str, bool] = {}
    surnames: dict[str, None] = {}
    lower_case = {word for word in document.words if word.islower()}
    for cluster in document.clusters:
        phrases = [document.words[m.start : m.end] for m in cluster.mentions]
        genders = {_GENDERS.get(" ".join(phrase).lower()) for phrase in phrases} - {None}
        if len(genders) != 1:
            continue
        for phrase in phrases:
            phrase = phrase[:-1] if phrase[-1] in ("'s", "’s") else phrase
            if not all(word.istitle() for word in phrase) or phrase[0] == "The":
                continue
            for place, word in enumerate(phrase):
                if word.lower() in _TITLES or word.lower() in lower_case or len(word) < 3:
                    continue
                if place and place == len(phrase) - 1:
                    surnames[word] = None
                else:
                    given[word] = (True in genders) != swap_genders
    pools = {True: MASCULINE, False: FEMININE, None: SURNAMES}
    unused = {kind: rng.sample(pool, len(pool)) for kind, pool in pools.items()}
    return {old: unused[kind].pop() for old, kind in (given | surnames).items() if unused[kind]}


def _opposite(words: Sequence[str], i: int) -> str:
    word = words[i].lower()
    following = words[i + 1] if i + 1 < len(words) else "."
    if word == "her":
        return "his" if is_possessive_her(words, i) else "him"
    if word == "his":
        return "hers" if following in ".,;:!?" else "her"
    if following.istitle() and words[i] in _BEFORE_A_NAME:
        return _BEFORE_A_NAME[words[i]]
    return _OPPOSITES.get(word, words[i])


def _like(old: str, new: str) -> str:
    if old.isupper() and len(old) > 1:
        return new.upper()
    return new[0].upper() + new[1:] if old[0].isupper() else new
