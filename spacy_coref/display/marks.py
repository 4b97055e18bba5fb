"""What the page shows of a Doc's clusters, in character offsets."""

from dataclasses import dataclass
from typing import Literal

from spacy.tokens import Doc, Span

from spacy_coref.annotations.clusters import StoredCluster, get_clusters
from spacy_coref.annotations.main_mention import main_mention
from spacy_coref.annotations.prose import Prose, read_prose
from spacy_coref.display.speeches import find_speeches

MAX_NAME_CHARACTERS = 120

Verdict = Literal["correct", "misplaced", "extra", "missed"]


@dataclass(frozen=True)
class Mark:
    """A mention as it is drawn. It starts and ends on a visible character."""

    start: int
    end: int
    entity: int
    probability: float | None = None
    verdict: Verdict | None = None
    gold_entity: int | None = None  # where a misplaced mention belongs

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end


@dataclass(frozen=True)
class Quote:
    """A quotation that has a speaker."""

    start: int
    end: int
    name: str
    entity: int | None  # None if the speaker is not in the list
    probability: float | None


@dataclass(frozen=True)
class MarkedEntity:
    number: int  # from 1, in the order of the clusters
    name: str
    marks: list[Mark]
    parts: list[int]  # numbers of entities
    type: str | None = None


def find_entities(doc: Doc, prefix: str) -> list[MarkedEntity]:
    entities, prose = [], read_prose(doc)
    for number, cluster in enumerate(get_clusters(doc, prefix), 1):
        spans = [doc[start:end] for start, end in cluster.spans]
        links = cluster.links or [None] * len(spans)
        marks = [
            Mark(*_trimmed(span), number, None if link is None else link.probability)
            for span, link in zip(spans, links, strict=True)
            if span.text.strip()
        ]
        parts = [part + 1 for part in cluster.parts]
        entities.append(
            MarkedEntity(number, _name(doc, prose, cluster), marks, parts, cluster.type)
        )
    return entities


def find_quotes(doc: Doc, prefix: str, entities: list[MarkedEntity]) -> list[Quote]:
    clusters, speeches = find_speeches(doc, prefix)
    unlisted = clusters[len(entities) :]
    prose = read_prose(doc) if unlisted else None
    names = [entity.name for entity in entities] + [_name(doc, prose, own) for own in unlisted]
    quotes = []
    for speech in speeches:
        if (number := speech.speaker) and speech.span.text.strip():
            entity = number if number <= len(entities) else None
            quotes.append(
                Quote(*_trimmed(speech.span), names[number - 1], entity, speech.probability)
            )
    return quotes


def _name(doc: Doc, prose: Prose | None, cluster: StoredCluster) -> str:
    spans = [doc[start:end] for start, end in cluster.spans]
    visible = [span for span in (map(prose.span, spans) if prose else spans) if span.text.strip()]
    if cluster.identity:
        name = cluster.identity.name
    else:
        name = " ".join(main_mention(visible).text.split()) if visible else ""
    return name[:MAX_NAME_CHARACTERS] + "…" * (len(name) > MAX_NAME_CHARACTERS)


def _trimmed(span: Span) -> tuple[int, int]:
    text = span.text
    return span.end_char - len(text.lstrip()), span.start_char + len(text.rstrip())
