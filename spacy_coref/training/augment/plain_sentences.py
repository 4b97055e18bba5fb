"""Sentences of raw English text whose pronouns can be clustered by their form alone."""

import re
from collections.abc import Iterator, Sequence

from spacy.lang.en import English

from spacy_coref.annotations.words import PAST_TENSES, ends_in_ed, word_set
from spacy_coref.document import DEFAULT_SCHEME, Cluster, Document, Mention
from spacy_coref.rewriting.her import is_possessive_her

_PERSONS = {
    "masculine": word_set("he him his himself"),
    "feminine": word_set("she her herself"),
    "narrator": word_set("i me my myself"),
}
_THIRD_PERSON = {"i": "he", "me": "him", "my": "his", "myself": "himself"}
_PAST = PAST_TENSES | word_set("was had did could would should might put let set")
# Plain narration: no speech, brackets or emphasis, whose marks would be left unpaired.
_SENTENCE = re.compile(
    r"(?<=[a-z][.!?] )(?<!Mr\. )(?<!Mrs\. )[A-Z][A-Za-z ,;-]{20,240}(?<!Mr)(?<!Mrs)\."
)


def plain_sentences(name: str, text: str) -> Iterator[Document]:
    """Sentences about two or more of a he, a she and the narrator, who becomes a he."""
    tokenizer = English().tokenizer
    for match in _SENTENCE.finditer(" ".join(text.split())):
        tokens = tokenizer(match[0])
        words = [token.text for token in tokens]
        places = {
            person: own
            for person, forms in _PERSONS.items()
            if (own := [i for i, word in enumerate(words) if word.lower() in forms])
        }
        if len(places) < 2 or not all(_is_one_person(words, own) for own in places.values()):
            continue
        narrator = places.get("narrator", [])
        # In the past tense, the verb agrees with any person.
        if any(words[i] == "I" and not _is_past(words[i + 1]) for i in narrator):
            continue
        for i in narrator:
            words[i] = _THIRD_PERSON[words[i].lower()]
        words[0] = words[0].title()
        yield Document(
            f"{name}:{match.start()}",
            tuple(words),
            tuple(Cluster(p, tuple(Mention(i, i + 1) for i in own)) for p, own in places.items()),
            spaces=tuple(token.whitespace_ for token in tokens),
            scheme=DEFAULT_SCHEME,
            partial=True,
        )


def _is_one_person(words: Sequence[str], places: list[int]) -> bool:
    """The subject and the object in "he saw him" are two."""
    forms = {words[i].lower() for i in places}
    her = any(words[i] == "her" and not is_possessive_her(words, i) for i in places)
    return not ({"he", "him"} <= forms or ("she" in forms and her))


def _is_past(word: str) -> bool:
    return word in _PAST or ends_in_ed(word)
