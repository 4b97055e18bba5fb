"""The entities of a Doc as rows of a cast list."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from spacy.tokens import Doc, Span

from spacy_coref.annotations.clusters import DEFAULT_PREFIX, get_clusters
from spacy_coref.annotations.main_mention import main_mention
from spacy_coref.annotations.prose import read_prose
from spacy_coref.annotations.prose_clusters import clusters_to_prose
from spacy_coref.lang import get_language
from spacy_coref.text.names import Name, proper_words, read_name


@dataclass(frozen=True)
class CastRow:
    name: str
    other_names: list[str]  # the most used first
    n_mentions: int
    first_line: int  # from 1
    first_character: int  # from 0
    is_named: bool


def cast_rows(doc: Doc, prefix: str = DEFAULT_PREFIX) -> Iterator[CastRow]:
    """A row for each cluster, the largest first."""
    source, clusters, prose = doc, get_clusters(doc, prefix), read_prose(doc)
    if prose:
        doc, clusters = prose.doc, list(clusters_to_prose(prose, clusters).values())
    language = get_language(doc.lang_)
    lexicon, phrases = language.lexicon, language.phrases
    proper = proper_words([token for token in doc if not token.is_space])
    # A name that only ever starts a sentence is told by never being in lower case.
    words = {token.text for token in doc if not token.is_stop}
    proper |= {word.lower() for word in words if word.lower() not in words}
    line_ends = np.array([match.start() for match in re.finditer("\r\n?|\n", source.text)])

    def names_of(cluster: list[Span]) -> list[str]:
        """ "JANE" and "poor Jane" are one name, shown in its commonest spelling."""
        spellings: dict[Name, Counter[str]] = defaultdict(Counter)
        for mention in cluster:
            if found := read_name(mention, lexicon, phrases, proper):
                spellings[found[0]][phrases.core_text(mention)] += 1
        by_use = sorted(spellings.values(), key=lambda own: -own.total())
        return [own.most_common(1)[0][0] for own in by_use]

    for stored in sorted(clusters, key=lambda stored: -len(stored.spans)):
        cluster = [doc[start:end] for start, end in stored.spans]
        names, first = names_of(cluster), cluster[0].start
        start = source[prose.starts[first] if prose else first].idx
        name = names[0] if names else phrases.core_text(main_mention(cluster))
        line = int(np.searchsorted(line_ends, start)) + 1
        yield CastRow(name, names[1:], len(cluster), line, start, is_named=bool(names))
