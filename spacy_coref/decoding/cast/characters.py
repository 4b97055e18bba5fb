"""The characters that a user has listed, and the mentions that are their names."""

import re
import warnings
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from spacy_coref.text.lexicon import SPEAKER, Lexicon
from spacy_coref.text.names import Name, name_of

_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")


def _words(text: str) -> list[str]:
    """Full stops, hyphens and the style of apostrophe make no other name."""
    return _WORD.findall(text.replace("’", "'"))


def _spelling(text: str) -> str:
    return " ".join(_words(text)).casefold()


class Characters:
    def __init__(self, aliases: Mapping[str, Sequence[str]], lexicon: Lexicon) -> None:
        self.aliases = {character: list(others) for character, others in aliases.items()}
        self.narrator: Name | None = None
        claims: dict[str, dict[str, str]] = defaultdict(dict)  # by spelling, and then by character
        for character, others in aliases.items():
            for alias in (character, *others):
                claims[_spelling(alias)].setdefault(character, alias)
        self._by_spelling: dict[str, Name] = {}
        self._capitalised: set[str] = set()
        by_name: dict[Name, set[Name]] = defaultdict(set)
        for spelling, own in claims.items():
            (character, alias), *rivals = own.items()
            is_first_person = lexicon.persons.get(spelling) == SPEAKER
            if rivals:
                _ignore(alias, f"it is listed for {' and for '.join(own)}")
            elif is_first_person:
                self.narrator = Name((), character=character)
            elif not spelling or spelling in lexicon.personal_pronouns:
                _ignore(alias, "it is no name")
            else:
                name = name_of(_words(alias), lexicon)
                self._by_spelling[spelling] = replace(name, character=character)
                if _words(alias)[-1][0].isupper():
                    by_name[name].add(self._by_spelling[spelling])
                    self._capitalised.add(spelling)
        self._by_name = {name: own.pop() for name, own in by_name.items() if len(own) == 1}

    def find(self, text: str, name: Name | None) -> Name | None:
        """For a mention's core, and the name that it was read as: "poor Clara" is "Clara"."""
        spelling = _spelling(text)
        is_common_noun = spelling in self._capitalised and " " not in spelling and text.islower()
        if spelling in self._by_spelling and not is_common_noun:
            return self._by_spelling[spelling]
        return self._by_name.get(name) if name else None


def _ignore(alias: str, reason: str) -> None:
    warnings.warn(f"The cast file's {alias!r} is left to the model, as {reason}.", stacklevel=1)
