"""The people of an English text given other names and genders, so that neither is a shortcut."""

import random

from spacy_coref.document import Document
from spacy_coref.lang.en import names
from spacy_coref.lang.en.genders import OPPOSITES, opposite
from spacy_coref.lang.en.lexicon import LEXICON
from spacy_coref.lang.en.pronouns import GENDERS
from spacy_coref.text.lexicon import MASCULINE
from spacy_coref.text.names import split_name

_NO_NAMES = names.IRREPLACEABLE | LEXICON.epithets | LEXICON.title_of.keys() | OPPOSITES.keys()


def recast(document: Document, rng: random.Random, *, swap_genders: bool) -> tuple[str, ...]:
    """The document's words, one for one, with a new name for everyone who is a he or a she."""
    renamed = _new_names(document, rng, swap_genders)
    words = document.words
    new = list(words)
    for i, word in enumerate(words):
        if word[0].isupper() and word.title() in renamed:
            new[i] = _like(word, renamed[word.title()])
        elif swap_genders:
            new[i] = _like(word, opposite(words, i))
    return tuple(new)


def _new_names(document: Document, rng: random.Random, swap_genders: bool) -> dict[str, str]:
    given: dict[str, bool] = {}
    surnames: dict[str, None] = {}
    lower_case = {word for word in document.words if word.islower()}
    for cluster in document.clusters:
        phrases = [document.words[m.start : m.end] for m in cluster.mentions]
        genders = {GENDERS.get(" ".join(phrase).lower()) for phrase in phrases} - {None}
        if len(genders) != 1:
            continue
        for phrase in phrases:
            phrase = phrase[:-1] if phrase[-1] in ("'s", "’s") else phrase
            if not all(word.istitle() for word in phrase) or phrase[0] == "The":
                continue
            n_before = len(phrase) - len(split_name(phrase, LEXICON).words)
            for place, word in enumerate(phrase[n_before:], n_before):
                if word.lower() in _NO_NAMES or word.lower() in lower_case or len(word) < 3:
                    continue
                if place and place == len(phrase) - 1:
                    surnames[word] = None
                else:
                    given[word] = (MASCULINE in genders) != swap_genders
    pools = {True: names.MASCULINE, False: names.FEMININE, None: names.SURNAMES}
    unused = {kind: rng.sample(pool, len(pool)) for kind, pool in pools.items()}
    return {old: unused[kind].pop() for old, kind in (given | surnames).items() if unused[kind]}


def _like(old: str, new: str) -> str:
    if old.isupper() and len(old) > 1:
        return new.upper()
    return new[0].upper() + new[1:] if old[0].isupper() else new
