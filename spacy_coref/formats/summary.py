"""What a corpus holds, and what in it looks like a slip of annotation."""

from collections import Counter
from dataclasses import dataclass, field

from spacy_coref.document import DEFAULT_SCHEME, Document, Mention


@dataclass
class Summary:
    """Counts over the documents that were added so far."""

    sizes: Counter[str] = field(default_factory=Counter)
    longest_document: int = 0  # in words
    largest_cluster: int = 0
    widths: Counter[int] = field(default_factory=Counter)  # of mentions, in words
    schemes: Counter[str] = field(default_factory=Counter)
    genres: Counter[str] = field(default_factory=Counter)
    # Each kind of slip, with a description of every case.
    slips: dict[str, list[str]] = field(default_factory=dict)
    _names: set[str] = field(default_factory=set)

    def add(self, document: Document) -> Document:
        """Count the document and pass it on."""
        clusters = document.clusters
        mentions = [mention for cluster in clusters for mention in cluster.mentions]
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
        self.longest_document = max(self.longest_document, len(document.words))
        self.largest_cluster = max([self.largest_cluster, *(len(c.mentions) for c in clusters)])
        self.widths.update(mention.end - mention.start for mention in mentions if mention.is_span)
        self.schemes[document.scheme or DEFAULT_SCHEME] += 1
        if document.genre:
            self.genres[document.genre] += 1
        self._find_slips(document)
        return document

    def _find_slips(self, document: Document) -> None:
        if document.name in self._names:
            self.slips.setdefault("documents whose name is used before", []).append(document.name)
        self._names.add(document.name)
        owners: dict[Mention, list[str]] = {}
        for cluster in document.clusters:
            for mention in cluster.mentions:
                owners.setdefault(mention, []).append(cluster.id)
        for mention, ids in owners.items():
            if len(ids) > 1:
                kind = "spans in two clusters" if len(set(ids)) > 1 else "spans twice in a cluster"
                words = " ".join(document.words[mention.start : mention.end])
                case = f"{words[:60]!r} at word {mention.start} of {document.name}"
                self.slips.setdefault(kind, []).append(f"{case}, in {' and '.join(ids)}")
