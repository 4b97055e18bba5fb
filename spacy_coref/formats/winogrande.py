"""WinoGrande (Sakaguchi et al., 2020), with a pronoun put in each sentence's blank.

A sentence is left out unless one pronoun fits both candidates, and its case and the candidates'
boundaries are plain from the words around them. The lists below are of this corpus's words.
"""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from spacy_coref.document import DEFAULT_SCHEME, Document
from spacy_coref.formats.characters import CharacterMention, document_from_text
from spacy_coref.formats.source import Source
from spacy_coref.lang.en.pronouns import TABLE
from spacy_coref.lang.en.words import PAST_TENSES, PREPOSITIONS
from spacy_coref.text.lexicon import FEMININE, MASCULINE, PronounSet


class _Pronoun(NamedTuple):
    forms: PronounSet
    # Words that show the pronoun to be wrong: verbs right after it, and pronouns further on.
    verbs: str
    rivals: str = ""


_FORMS = {row.subject: row for row in TABLE.rows}
_SINGULAR, _PLURAL = "is was has does", "are were have do"
# Many sentences were written for any name, and say "their" of the person in the blank.
_THEIR = "their theirs themself themselves"
_HE = _Pronoun(_FORMS["he"], _PLURAL, " ".join([*TABLE.forms(referent=FEMININE), _THEIR]))
_SHE = _Pronoun(_FORMS["she"], _PLURAL, " ".join([*TABLE.forms(referent=MASCULINE), _THEIR]))
_IT = _Pronoun(_FORMS["it"], _PLURAL)
_THEY = _Pronoun(_FORMS["they"], _SINGULAR)

# Leslie is left out, as the name does not say which pronoun it takes.
_MEN = """Aaron Adam Benjamin Brett Brian Christopher Craig Dennis Derrick Donald Eric Hunter Ian
Jason Jeffrey Joel Joseph Justin Kenneth Kevin Kyle Lawrence Logan Matthew Michael Neil Nelson Nick
Randy Robert Ryan Samuel Steven William""".split()
_WOMEN = """Amy Angela Betty Carrie Christine Cynthia Elena Emily Erin Felicia Jennifer Jessica
Katrina Kayla Laura Lindsey Maria Mary Megan Monica Natalie Patricia Rachel Rebecca Samantha Sarah
Tanya Victoria""".split()
_NAMES = dict.fromkeys(_MEN, _HE) | dict.fromkeys(_WOMEN, _SHE)
_PEOPLE = """boy boyfriend coach coworker dad firefighter girl guardian hobo husband kid king knight
mechanic mom paramedic professional professor singer thief tutor twin understudy
veterinarian""".split()
_PLURALS = "bacteria children feet men mice people teeth women".split()

_CONJUNCTIONS = "because so since as but and although though when while until if therefore"
_AUXILIARIES = f"{_SINGULAR} {_PLURAL} had did could would will can must might should"
_DETERMINERS = "the a an my your his her its our their some"


def _any(*words: str) -> str:
    return rf"\b(?:{'|'.join(sorted(' '.join(words).split()))})\b"


_AUXILIARY = rf"{_any(_AUXILIARIES)}|\w+n't\b"
# A thing's blank follows "the", and may be only the first word of a compound.
_THING_VERB = rf"{_AUXILIARY}|\w+ed\b|{_any(*PAST_TENSES, 'makes seems looks')}"
_OPENS_CLAUSE = re.compile(rf"(?:[.,;!?]|{_any(_CONJUNCTIONS, 'that then why yet')}) $", re.I)
_NO_VERB = re.compile(rf"\W|\w+ing\b|{_any(_CONJUNCTIONS, *PREPOSITIONS, _DETERMINERS)}")
# "The home of him" is not English.
_AFTER_PREPOSITION = re.compile(rf"{_any(*PREPOSITIONS)}(?<!of) $")
_FUNCTION_WORD = _any(_CONJUNCTIONS, *PREPOSITIONS, _DETERMINERS, "or not")
_OWNS = re.compile(rf"['’]s (?!{_FUNCTION_WORD}|{_AUXILIARY})\w")
_STRAY_SPACE = re.compile(r" +(?=[ .,]|['’]s\b|$)")
# A determiner or an owner, and at most one modifier. A second might be a verb.
_PHRASE_START = re.compile(
    rf"(?:(?i:{_any(_DETERMINERS)}) (?:\w+'s )?|\b[A-Z]\w+'s )(?:(?!{_FUNCTION_WORD})[\w-]+ )?$"
)
_BEFORE_BARE_NOUN = re.compile(rf"(?:^|[.,] |{_FUNCTION_WORD} )$")
_AFTER_PHRASE = re.compile(
    rf"[.,;]| (?!of\b)(?:{_FUNCTION_WORD}|{_THING_VERB}|{_any('instead rather more less better')})"
)


def read_winogrande(path: Path | str) -> Iterator[Document]:
    """Partial documents with two entities: the pronoun's, and the wrong candidate."""
    source = Source(Path(path))
    for number, line in source.lines():
        try:
            record = json.loads(line)
            options = [record["option1"], record["option2"]]
            right = {"1": 0, "2": 1}[record["answer"]]
            name, (before, after) = (
                record["qID"],
                _STRAY_SPACE.sub("", record["sentence"]).split("_"),
            )
        except (KeyError, TypeError, ValueError):
            raise source.error(
                number, "not a WinoGrande record with one blank and an answer. Give train or dev."
            ) from None
        if document := _document(name, before, after, options[right], options[1 - right]):
            yield document


def _document(name: str, before: str, after: str, right: str, wrong: str) -> Document | None:
    pronoun = _pronoun(right)
    if pronoun is None or pronoun != _pronoun(wrong):
        return None
    before, n_articles = re.subn(r"\b[Tt]he $", "", before)
    is_thing = right not in _NAMES
    if n_articles != is_thing or not (filled := _fill(before, after, pronoun, is_thing=is_thing)):
        return None
    word, after = filled
    text = before + word + after
    places = {option: list(_phrases(option, text)) for option in (right, wrong)}
    if not _are_clear(list(places.values()), blank=len(before)):
        return None
    places[right].append((len(before), len(before) + len(word)))
    mentions = [CharacterMention(option, [span]) for option in places for span in places[option]]
    return replace(document_from_text(name, text, mentions), scheme=DEFAULT_SCHEME, partial=True)


def _pronoun(option: str) -> _Pronoun | None:
    noun = option.rpartition(" ")[2]
    if not option.islower() or noun in _PEOPLE:
        return _NAMES.get(option)
    return _THEY if noun in _PLURALS or re.search("[^isu]s$", noun) else _IT


def _fill(before: str, after: str, pronoun: _Pronoun, *, is_thing: bool) -> tuple[str, str] | None:
    """The pronoun's form, and the text after it."""
    if pronoun.rivals and re.search(_any(pronoun.rivals), after, re.I):
        return None
    if _OWNS.match(after):
        word, after = pronoun.forms.determiner, after[2:]
    elif _OPENS_CLAUSE.search(before) and _is_verb(after.removeprefix(" "), is_thing=is_thing):
        if re.match(_any(pronoun.verbs), after[1:].replace("n't", "")):
            return None
        word = pronoun.forms.subject
    elif _AFTER_PREPOSITION.search(before) and after == ".":
        word = pronoun.forms.object
    else:
        return None
    return word.capitalize() if re.search("[.!?] $", before) else word, after


def _is_verb(text: str, *, is_thing: bool) -> bool:
    return bool(re.match(_THING_VERB, text)) if is_thing else not _NO_VERB.match(text)


def _phrases(option: str, text: str) -> Iterator[tuple[int, int]]:
    """The mentions of a candidate. A noun that comes twice may be two things, so it has none."""
    if option in _NAMES:
        yield from (match.span() for match in re.finditer(rf"\b{option}\b(?:['’]s\b)?", text))
        return
    matches = list(re.finditer(rf"\b{re.escape(option)}\b", text, re.I))
    if len(matches) == 1 and _AFTER_PHRASE.match(text, matches[0].end()):
        start, end = matches[0].span()
        if opening := _PHRASE_START.search(text[:start]):
            yield opening.start(), end
        elif _BEFORE_BARE_NOUN.search(text[:start]):
            yield start, end


def _are_clear(candidates: Sequence[Sequence[tuple[int, int]]], *, blank: int) -> bool:
    """Whether both are mentioned before the blank, and neither inside the other."""
    spans = sorted(span for own in candidates for span in own)
    are_apart = all(a[1] <= b[0] for a, b in pairwise(spans))
    return are_apart and all(own and own[0][1] <= blank for own in candidates)
