"""The entities of a Doc as rows of a cast list."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from spacy.tokens import Doc

from spacy_coref.annotations.cores import core_text
from spacy_coref.decoding.lexicon import lexicon_of
from spacy_coref.decoding.names import Name, proper_words, read_name
from spacy_coref.view import Cluster, CorefView


@dataclass(frozen=True)
class CastRow:
    name: str
    other_names: list[str]  # the most used first
    n_mentions: int
    first_line: int  # from 1
    first_character: int  # from 0
    is_named: bool


def cast_rows(doc: Doc) -> Iterator[CastRow]:
    """A row for each cluster, the largest first."""
    lexicon = lexicon_of(doc.lang_)
    proper = proper_words([token for token in doc if not token.is_space])
    line_ends = np.array([token.idx for token in doc for _ in range(token.text.count("\n"))])

    def names_of(cluster: Cluster) -> list[str]:
        """ "JANE" and "poor Jane" are one name, shown in its commonest spelling."""
        spellings: dict[Name, Counter[str]] = defaultdict(Counter)
        for mention in cluster:
            if found := read_name(mention, lexicon, proper):
                spellings[found[0]][core_text(mention)] += 1
        by_use = sorted(spellings.values(), key=lambda own: -own.total())
        return [own.most_common(1)[0][0] for own in by_use]

    for cluster in sorted(CorefView(doc).clusters, key=lambda cluster: -len(cluster)):
        names, start = names_of(cluster), cluster[0].start_char
        name = names[0] if names else core_text(cluster.main)
        line = int(np.searchsorted(line_ends, start)) + 1
        yield CastRow(name, names[1:], len(cluster), line, start, is_named=bool(names))
