"""Runs of sentences about one person, in which a second person may take over half way.

In the corpora a "he" nearly always goes on from the "he" before, and seldom comes after a person
whom it cannot mean. So a model learns to follow the last pronoun past a new subject, and to accept
any antecedent where there is only one. "He sat. He ate. He paid." becomes, in turn:

    Paul sat. He ate. The baker paid. (and any later "he" is the baker)
    Susan sat. He ate. He paid. (two people)
    I sat. He ate. He paid. (two people)
    Dr. Tran sat. She ate. She paid. (one person)
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from spacy_coref.document import DEFAULT_SCHEME, Cluster, Document, Mention
from spacy_coref.formats.spacing import spaces_of
from spacy_coref.lang.en.narration import is_past
from spacy_coref.lang.en.people import clearly_gendered, possibly_of
from spacy_coref.lang.en.pronouns import FIRST_AND_SECOND_PERSON, GENDERED, GENDERS, TABLE
from spacy_coref.text.lexicon import SPEAKER
from spacy_coref.text.phrases import POSSESSIVE_MARKS
from spacy_coref.training.augment.retelling import as_noun, case_of, is_he_or_she
from spacy_coref.training.excerpts import places_to_cut, replace_words, select_words

GENRE = "handover"

_MAX_SENTENCES, _MAX_WORDS, _MAX_MISMATCH_WORDS, _MAX_MENTION_WORDS = 5, 70, 45, 5
# Runs that hold the hard case are rare, so each is told this many more times.
_HARD_TELLINGS = 5
_FORMS = {r.referent: (r.subject, r.object, r.determiner, r.reflexive) for r in TABLE.rows}
_OTHER_PERSONS = FIRST_AND_SECOND_PERSON - POSSESSIVE_MARKS


@dataclass(eq=False)
class _Person:
    forms: str  # the referent of its pronouns
    noun: list[str] | None = None  # for its first mention


def hand_over(document: Document, rng: random.Random) -> Iterator[Document]:
    """Short texts in which only the people who were written in are judged."""
    for number, (excerpt, mentions) in enumerate(_runs(document)):
        for telling, (turn, first, second) in enumerate(_tellings(excerpt, mentions, rng)):
            told = _tell(excerpt, [(first, mentions[:turn]), (second, mentions[turn:])], rng)
            yield replace(told, name=f"{document.name}:{number}:{telling}")


def _runs(document: Document) -> Iterator[tuple[Document, Sequence[Mention]]]:
    """Narration with one he or she, who is a subject first and only a pronoun after that."""
    cuts, document = places_to_cut([document]), replace(document, spaces=spaces_of(document))
    is_gendered = [word.lower() in GENDERS for word in document.words]
    for start, *ends in (cuts[i : i + _MAX_SENTENCES + 1] for i in range(len(cuts) - 1)):
        for end in (end for end in ends if end - start <= _MAX_WORDS):
            words = document.words[start:end]
            if any(w.lower() in _OTHER_PERSONS or w in '"“”‘' for w in words):
                break
            if not (n_pronouns := sum(is_gendered[start:end])):
                continue
            excerpt = select_words(document, range(start, end))
            for first, *rest in (cluster.mentions for cluster in excerpt.clusters):
                is_whole = len(rest) + is_he_or_she(excerpt, first) == n_pronouns
                if rest and is_whole and all(is_he_or_she(excerpt, m) for m in rest):
                    is_short = first.end - first.start <= _MAX_MENTION_WORDS
                    if is_short and first.end <= rest[0].start and _leads(excerpt, first):
                        yield excerpt, [first, *rest]


def _leads(excerpt: Document, mention: Mention) -> bool:
    if is_he_or_she(excerpt, mention):
        return case_of(excerpt, mention.start) == 0
    # After a comma, an apposition would give the old person's gender or name away.
    is_subject = mention.start == 0 and excerpt.words[mention.end] != ","
    return is_subject and excerpt.words[mention.end - 1] not in POSSESSIVE_MARKS


def _tellings(
    excerpt: Document, mentions: Sequence[Mention], rng: random.Random
) -> Iterator[tuple[int, _Person, _Person]]:
    """The mention at which the second person takes over, and the two. They may be one."""

    def anyone(gender: str) -> _Person:
        return _Person(gender, rng.choice([clearly_gendered, possibly_of])(gender, rng))

    subjects = [i for i, m in enumerate(mentions) if i and case_of(excerpt, m.start) == 0]
    # Inside a sentence, a later pronoun could still mean the first person.
    openings = [i for i in subjects[:-1] if excerpt.words[mentions[i].start].istitle()]
    # The hard case is the one in which the first person has been a pronoun too.
    hard = [i for i in openings if i > 1]
    for turn in openings + hard * _HARD_TELLINGS:
        gender = rng.choice(list(GENDERED))
        first, second = anyone(gender), anyone(gender)
        if set(first.noun or ()) & set(second.noun or ()) <= {"the", "my", "our"}:
            yield turn, first, second
    # In a longer text, too much else would say that the two are one.
    if subjects and len(excerpt.words) <= _MAX_MISMATCH_WORDS:
        gender, other = rng.sample(list(GENDERED), 2)
        turn, same = subjects[0], anyone(gender)
        yield turn, same, same
        # In the past tense, the verb agrees with any person.
        if is_past(excerpt.words[mentions[0].end]) and rng.random() < 0.3:
            yield turn, _Person(SPEAKER), _Person(gender)
        else:
            yield turn, _Person(other, clearly_gendered(other, rng)), _Person(gender)


def _tell(
    excerpt: Document, parts: list[tuple[_Person, Sequence[Mention]]], rng: random.Random
) -> Document:
    people: dict[_Person, list[Mention]] = {}
    for person, mentions in parts:
        people.setdefault(person, []).extend(mentions)
    new = {}
    for person, mentions in people.items():
        for mention in mentions:
            case = case_of(excerpt, mention.start) if is_he_or_she(excerpt, mention) else 0
            form = _FORMS[person.forms][case]
            is_capital = form == "i" or excerpt.words[mention.start].istitle()
            words = [form.title() if is_capital else form]
            if person.noun and mention == mentions[0]:
                words = as_noun(excerpt, mention, list(person.noun))
            new[mention.start, mention.end] = words
    spaces = list(spaces_of(excerpt))
    if (turn := parts[1][1][0].start) in (excerpt.sentence_starts or ()) and rng.random() < 0.2:
        spaces[turn - 1] = "\n\n"
    clusters = tuple(Cluster(str(n), tuple(own)) for n, own in enumerate(people.values()))
    told = replace_words(replace(excerpt, clusters=clusters, spaces=tuple(spaces)), new)
    return replace(told, genre=GENRE, scheme=DEFAULT_SCHEME, partial=True)
