"""Whether text in an English pipeline is in another language. Spanish "he" means "I have"."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from spacy_coref.text.lexicon import word_set

if TYPE_CHECKING:
    from spacy.tokens import Token

# Short, common words of other languages, none of which is common in English.
_FOREIGN = word_set(
    "y el la los las un una de del que en con por para es se su sus lo al yo mi muy pero como este "
    "soy esta hoy nunca nada todo ha hemos han fui sido visto hecho dicho estado tengo le te nos "
    "les des du et est une je il elle nous vous pas qui dans sur avec au ce ne "
    "der das und ist nicht ich sie ein eine mit von zu den dem auf hin sich wir auch "
    "het een ik niet dat zijn haar hij zij ze maar ook naar voor "
    "di che non sono gli della ho uma os em ele ela "
    "og jeg det ikke som av af til har hun och inte att jag ja ei ovat olen ve bir bu "
    "nie jest na els amb"
)
# English's own function words that other languages use as often.
_SHARED = word_set("a he me no in on so do an i am was also")
_MIN_FOREIGN = 2


def is_foreign(words: Sequence[Token]) -> bool:
    n_foreign = n_english = 0
    for word, following in zip_longest(words, words[1:]):
        text = word.lower_
        has_other_letters = word.is_alpha and not (text.isascii() or word.is_title or len(text) < 2)
        if text in _FOREIGN or has_other_letters:
            # Not within a name: "Juan de la Cruz", "Los Angeles".
            n_foreign += not (following and following.is_title) and not word.is_upper
        else:
            n_english += word.is_stop and text not in _SHARED
    return n_foreign >= _MIN_FOREIGN and n_foreign > n_english
