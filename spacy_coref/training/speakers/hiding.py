"""Labels from a raw English novel: the names in its tags and addresses, with some taken out.

They leave the text itself, or else the encoder would read the answer.
"""

import random
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from spacy_coref.lang.en.lexicon import LEXICON

_TITLE = "|".join(sorted(title.capitalize() for title in LEXICON.title_of))
_NAME = rf"(?:(?:{_TITLE})\.?\s)?[A-Z][a-z]+(?:\s[A-Z][a-z]+)?"
_VERB = "|".join(sorted(LEXICON.speech_verbs))
_SPACE = r"(?: +|\n(?!\n))"
_TAG = re.compile(
    rf"(?P<stop>[,?!])(?P<mark>[\"”’]){_SPACE}"
    rf"(?:(?:{_VERB})\s(?P<inverted>{_NAME}|I)|(?P<plain>{_NAME}|I)\s(?:{_VERB}))(?:,?\s\w+ly)?"
    rf"(?:(?P<pause>[.,;:]){_SPACE}[\"“‘]|\.(?=\n\n))"
)
_ADDRESS = re.compile(rf",\s(?P<name>{_NAME})(?=[?!.,][\"”’]|\?)")
# Someone whose name is in fewer tags may be a place or an oath.
_MIN_TAGS = 2
# A speech between two hidden tags would have less to go by than it has in any book.
_HIDDEN_SHARE = 0.5


class Clue(NamedTuple):
    character: int  # of the new text, inside the speech
    name: str  # "I" for the narrator
    is_speaker: bool  # or else the listener


@dataclass(frozen=True)
class Exercise:
    text: str
    clues: list[Clue]


def busiest_part(text: str, n_characters: int) -> str:
    """The run of whole paragraphs, of about this length, that has the most tags."""
    tags = [match.start() for match in _TAG.finditer(text)]
    best = max(tags, key=lambda a: sum(a <= b < a + n_characters for b in tags), default=0)
    start = max(text.rfind("\n\n", 0, best), 0)
    return text[start : start + n_characters].rpartition("\n\n")[0].strip()


def hide_names(text: str, *, seed: int) -> Exercise:
    chance, pieces, clues = random.Random(seed), [], []
    done = size = 0
    for match, name, without in sorted(_found(text), key=lambda found: found[0].start()):
        if match.start() < done:
            continue
        size += match.start() - done
        is_hidden = chance.random() < _HIDDEN_SHARE
        clues.append(Clue(size - 1, name, match.re is _TAG))
        pieces += [text[done : match.start()], without if is_hidden else match[0]]
        done, size = match.end(), size + len(pieces[-1])
    return Exercise("".join(pieces) + text[done:], clues)


def _found(text: str) -> Iterator[tuple[re.Match[str], str, str]]:
    """Each tag and address, its name, and what stands in its place if it is hidden."""
    speakers: Counter[str] = Counter()
    for tag in _TAG.finditer(text):
        name = " ".join((tag["inverted"] or tag["plain"]).split())
        speakers[name] += 1
        stop = (tag["pause"] or ".") if tag["stop"] == "," else tag["stop"]
        yield tag, name, stop + (" " if tag["pause"] else tag["mark"])
    for address in _ADDRESS.finditer(text):
        if speakers[name := " ".join(address["name"].split())] >= _MIN_TAGS:
            yield address, name, ""
