"""Annotated sentences retold with other people in them.

In the corpora a pronoun's gender usually gives its antecedent away, so a model learns little
grammar from them, and guesses an occupation's gender. Here each person's gender is drawn afresh.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

from spacy_coref.document import Cluster, Document, Mention
from spacy_coref.formats.spacing import spaces_of
from spacy_coref.lang.en.names import FEMININE, MASCULINE
from spacy_coref.lang.en.occupations import OCCUPATIONS
from spacy_coref.lang.en.pronouns import FIRST_AND_SECOND_PERSON, GENDERED
from spacy_coref.lang.en.rewriting.her import is_possessive_her
from spacy_coref.text.phrases import POSSESSIVE_MARKS
from spacy_coref.text.sentences import SENTENCE_ENDS
from spacy_coref.training.excerpts import places_to_cut, replace_words, select_words

GENRE = "retold"

_MASCULINE, _FEMININE = (
    (r.subject, r.object, r.determiner, r.reflexive) for r in GENDERED.values()
)
_OBJECT, _POSSESSIVE = 1, 2
_MAX_WORDS, _MAX_MENTION_WORDS = 45, 5
_NAME_SHARE = 0.3
# Tellings of a sentence. One about one person holds no choice. An object pronoun is the rare case
# in which the nearest subject is the wrong choice.
_ONE_PERSON, _SEVERAL, _WITH_AN_OBJECT = 0.3, 3, 9


@dataclass(frozen=True)
class _Person:
    nouns: list[Mention]  # the mentions to write a name or an occupation for
    pronouns: list[Mention]


def retell(document: Document, rng: random.Random) -> Iterator[Document]:
    """Runs of one or two sentences in which someone is first described and then a he or a she."""
    people = {c.id for c in document.clusters if any(is_he_or_she(document, m) for m in c.mentions)}
    cuts = places_to_cut([document])
    document = replace(document, spaces=spaces_of(document))
    for start, *ends in (cuts[i : i + 3] for i in range(len(cuts) - 1)):
        for end in (end for end in ends if end - start <= _MAX_WORDS):
            excerpt = select_words(document, range(start, end))
            cast = [_person(excerpt, c) for c in excerpt.clusters if c.id in people]
            if _can_retell(cast):
                for telling in range(int(_tellings(excerpt, cast) + rng.random())):
                    retold = replace_words(excerpt, _new_words(excerpt, cast, rng))
                    yield replace(retold, name=f"{document.name}:{start}:{telling}", genre=GENRE)
                break


def with_occupations(document: Document, rng: random.Random) -> Document | None:
    """An occupation for each name, with the pronouns as they were. None if it has no he or she.

    Every other mention must be a first name, as in WinoGrande's sentences about people.
    """
    words = document.words
    nouns = [[m for m in c.mentions if not is_he_or_she(document, m)] for c in document.clusters]
    if sum(map(len, nouns)) == sum(len(cluster.mentions) for cluster in document.clusters):
        return None
    new = {}
    for own, occupation in zip(nouns, rng.sample(OCCUPATIONS, len(nouns)), strict=True):
        for start in (mention.start for mention in own):
            opens = start == 0 or words[start - 1] in SENTENCE_ENDS
            new[start, start + 1] = ["The" if opens else "the", occupation]
    return replace_words(document, new)


def _tellings(excerpt: Document, cast: list[_Person]) -> float:
    if len(cast) == 1:
        return _ONE_PERSON
    cases = {case_of(excerpt, pronoun.start) for person in cast for pronoun in person.pronouns}
    return _WITH_AN_OBJECT if _OBJECT in cases else _SEVERAL


def _person(excerpt: Document, cluster: Cluster) -> _Person:
    mentions = [m for m in cluster.mentions if _text(excerpt, m) not in FIRST_AND_SECOND_PERSON]
    pronouns = [m for m in mentions[1:] if is_he_or_she(excerpt, m)]
    nouns = [m for m in mentions if m not in pronouns]
    return _Person(nouns, pronouns)


def _can_retell(cast: list[_Person]) -> bool:
    # A second noun is often an apposition, which would come out as "the nurse, the nurse".
    if not any(person.pronouns for person in cast) or any(len(p.nouns) != 1 for p in cast):
        return False
    words = [i for p in cast for m in p.nouns + p.pronouns for i in range(m.start, m.end)]
    short = all(p.nouns[0].end - p.nouns[0].start <= _MAX_MENTION_WORDS for p in cast)
    return short and len(words) == len(set(words))


def _new_words(
    excerpt: Document, cast: list[_Person], rng: random.Random
) -> dict[tuple[int, int], list[str]]:
    named = rng.random() < _NAME_SHARE
    genders = [rng.choice((_MASCULINE, _FEMININE)) for _ in cast]
    occupations = rng.sample(OCCUPATIONS, len(cast))
    # Someone who stays a pronoun shows that a name of the other gender is no antecedent.
    unnamed = named and genders.count(genders[-1]) == 1 and len(cast) > 1 and rng.random() < 0.5
    new = {}
    for person, forms, occupation in zip(cast, genders, occupations, strict=True):
        name = rng.choice(MASCULINE if forms is _MASCULINE else FEMININE)
        [noun], pronouns = person.nouns, person.pronouns
        if unnamed and person is cast[-1] and is_he_or_she(excerpt, noun):
            pronouns = [noun, *pronouns]
        else:
            new[noun.start, noun.end] = as_noun(
                excerpt, noun, [name] if named else ["the", occupation]
            )
        for mention in pronouns:
            form = forms[case_of(excerpt, mention.start)]
            new[mention.start, mention.end] = [
                form.title() if excerpt.words[mention.start].istitle() else form
            ]
    return new


def as_noun(excerpt: Document, mention: Mention, words: list[str]) -> list[str]:
    """The words as they must be written in the mention's place."""
    case = case_of(excerpt, mention.start) if is_he_or_she(excerpt, mention) else None
    if case == _POSSESSIVE or excerpt.words[mention.end - 1] in POSSESSIVE_MARKS:
        words = [*words, "'s"]
    starts = excerpt.sentence_starts or (0,)
    opening = max(start for start in starts if start <= mention.start)
    if not any(word[0].isalnum() for word in excerpt.words[opening : mention.start]):
        words = [words[0].title(), *words[1:]]
    return words


def case_of(excerpt: Document, i: int) -> int:
    """Subject, object, determiner or reflexive, counted from 0."""
    word = excerpt.words[i].lower()
    if word == "her":
        return _POSSESSIVE if is_possessive_her(excerpt.words, i) else _OBJECT
    return (_MASCULINE if word in _MASCULINE else _FEMININE).index(word)


def is_he_or_she(document: Document, mention: Mention) -> bool:
    return _text(document, mention) in _MASCULINE + _FEMININE


def _text(document: Document, mention: Mention) -> str:
    return " ".join(document.words[mention.start : mention.end]).lower()
