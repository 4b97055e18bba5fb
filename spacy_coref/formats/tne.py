"""TNE (Elazar et al., 2022): news texts whose base noun phrases are clustered.

A base noun phrase stops before its prepositions and clauses, so only its head can be compared
with another scheme's mentions. Possessive pronouns and "it" are not marked.
"""

import gzip
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from spacy_coref.document import CorefError, Document
from spacy_coref.formats.characters import CharacterMention, document_from_text

# This article is GUM_news_iodine, in GUM's dev split.
IN_GUM_DEV = "r569"
# Not "to" or "at", which inside a base noun phrase are part of a number: "at least 4 to 5 men".
_PREPOSITIONS = frozenset("of for in on against".split())


def read_tne(path: Path | str) -> Iterator[Document]:
    """Partial documents under the scheme `gum`, which also links appositions and predicates."""
    try:
        with gzip.open(path) as file:
            for record in map(json.loads, file):
                if record["id"] != IN_GUM_DEV:
                    document = document_from_text(record["id"], record["text"], _mentions(record))
                    yield _with_heads(replace(document, scheme="gum", partial=True))
    except (gzip.BadGzipFile, EOFError, KeyError, TypeError, ValueError) as error:
        raise CorefError(
            f"{path} is not a .jsonl.gz file of TNE 1.1, or is damaged ({error}). Fetch it again."
        ) from None


def _with_heads(document: Document) -> Document:
    clusters = []
    for cluster in document.clusters:
        heads = (m.start + find_head(document.words[m.start : m.end]) for m in cluster.mentions)
        mentions = (replace(m, head=head) for m, head in zip(cluster.mentions, heads, strict=True))
        clusters.append(replace(cluster, mentions=tuple(mentions)))
    return replace(document, clusters=tuple(clusters))


def find_head(words: Sequence[str]) -> int:
    """The place of a base noun phrase's last word, leaving out what follows its noun."""
    places = [i for i, word in enumerate(words) if word[0].isalnum()] or [0]
    last = words[places[-1]]
    for before in places[:-1]:
        word, after = words[before], words[before + 1]
        if after in _PREPOSITIONS:
            # In "the Council of Europe conference", the preposition is inside a modifier.
            ends_noun = not (word.istitle() and last.islower())
        elif after == "(":
            ends_noun = ")" not in words[before : places[-1]]
        else:
            ends_noun = after == "," and word.istitle() and last.istitle() and "and" not in words
        if ends_noun:
            return before
    return places[-1]


def _mentions(record: dict[str, Any]) -> list[CharacterMention]:
    phrases = {phrase["id"]: phrase for phrase in record["nps"]}
    uses = Counter(phrase["text"].lower() for phrase in phrases.values())
    mentions = []
    for cluster in record["coref"]:
        # The "place" of "take place" refers to nothing.
        if cluster.get("np_type") == "idiomatic":
            continue
        for phrase in (phrases[member] for member in cluster["members"]):
            start, end = phrase["first_char"], phrase["last_char"]
            if record["text"][start:end] != phrase["text"]:
                raise ValueError(f"{phrase['id']} of {record['id']} is not at its offsets")
            # Dates and amounts were seldom linked, so two lone "Monday"s may well be one day.
            if len(cluster["members"]) > 1 or uses[phrase["text"].lower()] == 1:
                mentions.append(CharacterMention(cluster["id"], [(start, end)]))
    return mentions
