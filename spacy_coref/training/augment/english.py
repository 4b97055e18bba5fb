"""English texts altered for training: other genders, other names, other ways of typing."""

import random
from dataclasses import dataclass, replace

from spacy_coref.document import Document
from spacy_coref.formats.spacing import spaces_of
from spacy_coref.training.augment.people import recast
from spacy_coref.training.corpus import Augmenter, Versions
from spacy_coref.training.excerpts import select_words

_PAIRED = ('"', "_")
_DROPPED = frozenset('.,;:!?"“”')


def make_english_augmenter(
    swap_genders: float = 0.25, swap_names: float = 0.25, lower_case: float = 0.07
) -> Augmenter:
    """spacy_coref.EnglishAugmenter.v1: each setting is the share of excerpts that it alters."""
    return _Augmenter(swap_genders, swap_names, lower_case)


@dataclass(frozen=True)
class _Augmenter:
    swap_genders: float
    swap_names: float
    lower_case: float

    def __call__(self, versions: Versions, rng: random.Random) -> Versions:
        document = versions[0]
        words, spaces = document.words, spaces_of(document)
        genders, names = rng.random() < self.swap_genders, rng.random() < self.swap_names
        # In a partly annotated text, only the answer's name would change and give it away.
        if (genders or names) and not document.partial:
            words = recast(document, rng, swap_genders=genders)
        if rng.random() < 0.5:
            spaces = _tightened(document)
        casual = rng.random() < self.lower_case
        if casual:
            words = tuple(word.lower() for word in words)
        versions = [replace(version, words=words, spaces=spaces) for version in versions]
        kept = [i for i, word in enumerate(words) if word not in _DROPPED]
        if casual and kept and rng.random() < 0.5:
            return [select_words(version, kept) for version in versions]
        return versions


def _tightened(document: Document) -> tuple[str, ...]:
    """Spacing as in print, where a tokenised corpus leaves quotes and dashes between spaces."""
    spaces = ["", *spaces_of(document)]  # spaces[i] comes before word i
    is_open = dict.fromkeys(_PAIRED, False)
    for i, word in enumerate(document.words):
        floats = bool(spaces[i] or i == 0) and bool(spaces[i + 1])
        if word in is_open:
            is_open[word] = not is_open[word]
            if floats:
                spaces[i + is_open[word]] = ""
        elif word in ("--", "—") and floats:
            spaces[i] = spaces[i + 1] = ""
    return tuple(spaces[1:])
