"""The entities of a Doc as rows of a cast list."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from spacy.tokens import Doc, Span

from spacy_coref.annotations.clusters import StoredCluster, get_clusters
from spacy_coref.annotations.main_mention import is_stray, main_mention
from spacy_coref.annotations.prose import read_prose
from spacy_coref.annotations.prose_clusters import clusters_to_prose
from spacy_coref.annotations.quotations import get_quotations
from spacy_coref.lang import get_language
from spacy_coref.text.lexicon import FEMININE, LISTENER, MASCULINE, SPEAKER
from spacy_coref.text.names import Name, proper_words, read_name

# With fewer signs than this of being a person, they may be wrong links.
_MENTIONS_PER_SIGN = 8


@dataclass(frozen=True)
class CastRow:
    number: int  # from 1, in the order of the clusters
    name: str
    names: dict[str, int]  # with their uses, the most used first
    type: str | None
    n_mentions: int
    first_line: int  # from 1
    first_character: int  # from 0
    is_named: bool
    is_person: bool

    @property
    def other_names(self) -> list[str]:
        return [name for name in self.names if name != self.name]


def cast_rows(doc: Doc, clusters: Sequence[StoredCluster] | None = None) -> Iterator[CastRow]:
    """A row for each cluster, the largest first. By default they are the Doc's own."""
    source, prose = doc, read_prose(doc)
    clusters = get_clusters(doc) if clusters is None else clusters
    n_speeches = Counter(q.speaker for q in get_quotations(doc) if isinstance(q.speaker, int))
    placed = clusters_to_prose(prose, clusters) if prose else dict(enumerate(clusters))
    doc = prose.doc if prose else doc
    language = get_language(doc.lang_)
    lexicon, phrases = language.lexicon, language.phrases
    pronouns = lexicon.personal_pronouns
    proper = proper_words([token for token in doc if not token.is_space])
    # A name that only ever starts a sentence is told by never being in lower case.
    words = {token.text for token in doc if not token.is_stop}
    proper |= {word.lower() for word in words if word.lower() not in words}
    line_ends = np.array([match.start() for match in re.finditer("\r\n?|\n", source.text)])

    def names_of(cluster: list[Span]) -> dict[str, int]:
        """ "JANE" and "poor Jane" are one name, shown in its commonest spelling."""
        spellings: dict[Name, Counter[str]] = defaultdict(Counter)
        for mention in cluster:
            found = read_name(mention, lexicon, phrases, proper)
            # "I." looks like an initial, and in a cast file would stand for the narrator.
            if found and (text := phrases.core_text(mention)).rstrip(".").lower() not in pronouns:
                spellings[found[0]][text] += 1
        by_use = sorted(spellings.values(), key=lambda own: -own.total())
        return {own.most_common(1)[0][0]: own.total() for own in by_use}

    def is_person(cluster: list[Span], position: int) -> bool:
        """For a model that gives no types: by titles, speeches, and pronouns such as "she"."""
        persons = (lexicon.persons.get(phrases.word(m[0])) for m in cluster if len(m) == 1)
        n_signs = sum(person in (MASCULINE, FEMININE, SPEAKER, LISTENER) for person in persons)
        n_signs += sum(m[0].lower_.rstrip(".") in lexicon.title_of for m in cluster)
        return _MENTIONS_PER_SIGN * (n_signs + n_speeches[position]) >= len(cluster)

    for position, stored in sorted(placed.items(), key=lambda item: -len(item[1].spans)):
        cluster = [doc[start:end] for start, end in stored.spans]
        names, first = names_of(cluster), cluster[0].start
        start = source[prose.starts[first] if prose else first].idx
        given = stored.identity.name if stored.identity else next(iter(names), None)
        is_rare = not stored.identity and is_stray(max(names.values(), default=0), len(cluster))
        name = given if given and not is_rare else phrases.core_text(main_mention(cluster))
        line = int(np.searchsorted(line_ends, start)) + 1
        is_human = stored.type == "person" if stored.type else is_person(cluster, position)
        kinds = bool(given), is_human
        yield CastRow(position + 1, name, names, stored.type, len(cluster), line, start, *kinds)
