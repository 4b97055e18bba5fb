"""Split antecedents made from English coordinations, since corpora mark so few.

"Ann and Bo left early." becomes "Ann waited for Bo. They left early." Its twin, "Ann and Bo were
there. They left early.", has the same pronoun with an ordinary antecedent.
"""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from spacy_coref.document import Document, Mention
from spacy_coref.formats.characters import CharacterMention, document_from_text
from spacy_coref.formats.spacing import text_of
from spacy_coref.lang.en import words as english
from spacy_coref.lang.en.frames import ANYTHING, PEOPLE, TOGETHER
from spacy_coref.lang.en.pronouns import GENDERED
from spacy_coref.text.phrases import POSSESSIVE_MARKS
from spacy_coref.training.excerpts import places_to_cut, select_words

GENRE = "coordination"

_MAX_WORDS, _MAX_MENTION_WORDS = 40, 5
_PERSONAL = {
    form for row in GENDERED.values() for form in (row.subject, row.object, row.determiner)
}
# "Of them" seldom reads well.
_PREPOSITIONS = english.PREPOSITIONS - {"of"}


def split_coordinations(document: Document, rng: random.Random) -> Iterator[Document]:
    """Two short texts for each sentence that has "A and B" as a subject or after a preposition."""
    people = {
        cluster.id
        for cluster in document.clusters
        if any(_words(document, mention)[0] in _PERSONAL for mention in cluster.mentions)
    }
    cuts = places_to_cut([document])
    for start, end in pairwise(cuts):
        if end - start > _MAX_WORDS or "and" not in document.words[start:end]:
            continue
        sentence = select_words(document, range(start, end))
        owners = {m: cluster.id for cluster in sentence.clusters for m in cluster.mentions}
        for a, b, pronoun in _coordinations(sentence, sorted(owners)):
            apart = PEOPLE if people & {owners[a], owners[b]} else ANYTHING
            for frames in (apart, TOGETHER):
                name = f"{document.name}:{start + a.start}:{frames is apart}"
                yield _rewrite(name, sentence, (a, b), pronoun, rng.choice(frames))


def _coordinations(
    sentence: Document, mentions: Sequence[Mention]
) -> Iterator[tuple[Mention, Mention, str]]:
    """Each with the pronoun that can stand for it."""
    words = [word.lower() for word in sentence.words]
    outermost = [m for m in mentions if not any(_lies_in(m, other, words) for other in mentions)]
    plain = [m for m in outermost if _is_plain(_words(sentence, m))]
    for a, b in pairwise(plain):
        if words[a.end : b.start] == ["and"]:
            following = words[b.end] if b.end < len(words) else "."
            is_verb = following in english.AUXILIARIES | english.PAST_TENSES
            if not a.start and (is_verb or english.ends_in_ed(following)):
                yield a, b, "They"
            elif a.start and words[a.start - 1] in _PREPOSITIONS and following in ".,;":
                yield a, b, "them"


def _lies_in(inner: Mention, outer: Mention, words: Sequence[str]) -> bool:
    """Whether it is a piece of a longer phrase, other than the coordination itself."""
    is_inside = inner != outer and outer.start <= inner.start and inner.end <= outer.end
    return is_inside and "and" not in words[outer.start : outer.end]


def _is_plain(words: Sequence[str]) -> bool:
    unfit = english.CONJUNCTIONS | POSSESSIVE_MARKS | {","}
    is_short = len(words) <= _MAX_MENTION_WORDS
    return is_short and unfit.isdisjoint(words) and words[-1] not in english.PRONOUNS


def _rewrite(
    name: str, sentence: Document, pair: tuple[Mention, Mention], pronoun: str, frame: str
) -> Document:
    def stretch(start: int, end: int) -> str:
        return text_of(select_words(sentence, range(start, end))) if start < end else ""

    phrases = {key: stretch(m.start, m.end).strip() for key, m in zip("ab", pair, strict=True)}
    text, places = "", {}
    for piece in re.split(r"\{([ab])\}", frame):
        if phrase := phrases.get(piece):
            if not text or text.endswith(". "):
                phrase = phrase[0].upper() + phrase[1:]
            elif phrase.split()[0].lower() in english.DETERMINERS:
                phrase = phrase[0].lower() + phrase[1:]
            places[piece] = (len(text), len(text) + len(phrase))
        text += phrase or piece
    text += " " + stretch(0, pair[0].start)
    mentions = [CharacterMention(key, [place]) for key, place in places.items()]
    mentions.append(CharacterMention("both", [(len(text), len(text) + len(pronoun))]))
    if together := frame in TOGETHER:
        mentions.append(CharacterMention("both", [(places["a"][0], places["b"][1])]))
    text += pronoun + " " * (pronoun == "They") + stretch(pair[1].end, len(sentence.words)).strip()
    document = document_from_text(name, text, mentions, None if together else {"both": "ab"})
    return replace(document, genre=GENRE, scheme="gum", partial=True)


def _words(document: Document, mention: Mention) -> list[str]:
    return [word.lower() for word in document.words[mention.start : mention.end]]
