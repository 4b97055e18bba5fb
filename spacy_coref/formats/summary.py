"""What a corpus holds, and what in it looks like a slip of annotation."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from spacy_coref.document import DEFAULT_SCHEME, Document, Mention
from spacy_coref.formats.characters import split_words
from spacy_coref.formats.source import Source
from spacy_coref.formats.spacing import text_of, word_offsets

_WIDTHS = {"1": 1, "2": 2, "3-5": 5, "6-10": 10, "11-20": 20, "21-30": 30}
_WIDER = "31+"
_QUOTED_WORDS = 8


@dataclass
class Summary:
    """Counts over the documents that were added so far."""

    sizes: Counter[str] = field(default_factory=Counter)
    schemes: Counter[str] = field(default_factory=Counter)
    genres: Counter[str] = field(default_factory=Counter)
    # Each kind of slip, with a description of every case.
    slips: dict[str, list[str]] = field(default_factory=dict)
    _widths: Counter[int] = field(default_factory=Counter)
    _names: set[str] = field(default_factory=set)

    def add(self, document: Document) -> None:
        clusters = document.clusters
        mentions = [mention for cluster in clusters for mention in cluster.mentions]
        widths = [mention.end - mention.start for mention in mentions if mention.is_span]
        self.sizes.update(
            documents=1,
            partial_documents=int(document.partial),
            sentences=len(document.sentence_starts or ()),
            words=len(document.words),
            clusters=len(clusters),
            singletons=sum(len(cluster.mentions) == 1 for cluster in clusters),
            split_antecedents=sum(bool(cluster.parts) for cluster in clusters),
            mentions=len(mentions),
            discontinuous_mentions=sum(bool(mention.gaps) for mention in mentions),
            zero_mentions=sum(mention.start == mention.end for mention in mentions),
        )
        for name, size in (
            ("words_in_longest_document", len(document.words)),
            ("words_in_widest_mention", max(widths, default=0)),
            ("mentions_in_largest_cluster", max((len(c.mentions) for c in clusters), default=0)),
        ):
            self.sizes[name] = max(self.sizes[name], size)
        self._widths.update(widths)
        self.schemes[document.scheme or DEFAULT_SCHEME] += 1
        if document.genre:
            self.genres[document.genre] += 1
        self._find_slips(document)
        if cases := cut_words(document):
            self.slips.setdefault("mentions that cut through a word", []).extend(cases)

    def width_ranges(self) -> dict[str, int]:
        """How many mentions have each number of words."""
        ranges = dict.fromkeys([*_WIDTHS, _WIDER], 0)
        for width, number in self._widths.items():
            ranges[next((name for name, top in _WIDTHS.items() if width <= top), _WIDER)] += number
        return ranges

    def require_mentions(self, corpus: Path) -> None:
        if not self.sizes["mentions"]:
            raise Source(corpus).no_coreference("it marks no mention. Give an annotated corpus.")

    def _find_slips(self, document: Document) -> None:
        if document.name in self._names:
            self.slips.setdefault("repeated document names", []).append(document.name)
        self._names.add(document.name)
        owners: dict[Mention, list[str]] = {}
        for cluster in document.clusters:
            for mention in cluster.mentions:
                owners.setdefault(mention, []).append(cluster.id)
        for mention, ids in owners.items():
            if len(ids) > 1:
                kind = "spans in two clusters" if len(set(ids)) > 1 else "spans twice in a cluster"
                case = f"{describe(mention, document)}, in {' and '.join(ids)}"
                self.slips.setdefault(kind, []).append(case)


def cut_words(document: Document) -> list[str]:
    """The usual sign of character offsets that are shifted, or that include their end."""
    if document.tokenized:
        return []
    edges = {edge for word in split_words(text_of(document)) for edge in word}
    offsets = word_offsets(document)
    return [
        describe(mention, document)
        for cluster in document.clusters
        for mention in cluster.mentions
        if not {offsets[mention.start][0], offsets[mention.end - 1][1]} <= edges
    ]


def describe(mention: Mention, document: Document) -> str:
    words = document.words[mention.start : mention.end]
    text = " ".join(words[:_QUOTED_WORDS]) + " ..." * (len(words) > _QUOTED_WORDS)
    quoted = repr(text) if words else "an empty node"
    return f"{quoted} at word {mention.start + 1} of {document.name}"
