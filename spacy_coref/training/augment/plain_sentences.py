"""Sentences of raw English text whose pronouns can be clustered by their form alone."""

from collections.abc import Iterator

from spacy.lang.en import English

from spacy_coref.document import DEFAULT_SCHEME, Cluster, Document, Mention
from spacy_coref.lang.en.narration import AS_HE, PERSONS, PLAIN_SENTENCE, is_one_person, is_past


def plain_sentences(name: str, text: str) -> Iterator[Document]:
    """Sentences about two or more of a he, a she and the narrator, who becomes a he."""
    tokenizer = English().tokenizer
    for match in PLAIN_SENTENCE.finditer(" ".join(text.split())):
        tokens = tokenizer(match[0])
        words = [token.text for token in tokens]
        places = {
            person: own
            for person, forms in PERSONS.items()
            if (own := [i for i, word in enumerate(words) if word.lower() in forms])
        }
        if len(places) < 2 or not all(is_one_person(words, own) for own in places.values()):
            continue
        narrator = places.get("narrator", [])
        # In the past tense, the verb agrees with any person.
        if any(words[i] == "I" and not is_past(words[i + 1]) for i in narrator):
            continue
        for i in narrator:
            words[i] = AS_HE[words[i].lower()]
        words[0] = words[0].title()
        yield Document(
            f"{name}:{match.start()}",
            tuple(words),
            tuple(Cluster(p, tuple(Mention(i, i + 1) for i in own)) for p, own in places.items()),
            spaces=tuple(token.whitespace_ for token in tokens),
            scheme=DEFAULT_SCHEME,
            partial=True,
        )
