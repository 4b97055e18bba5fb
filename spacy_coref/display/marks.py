"""What the page shows of a Doc's clusters, in character offsets."""

from dataclasses import dataclass
from typing import Literal

from spacy.tokens import Doc, Span

from spacy_coref.annotations.clusters import get_clusters
from spacy_coref.annotations.main_mention import main_mention
from spacy_coref.annotations.prose import read_prose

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
class MarkedEntity:
    number: int  # from 1, in the order of the clusters
    name: str
    marks: list[Mark]
    parts: list[int]  # numbers of entities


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
        as_read = map(prose.span, spans) if prose else spans
        visible = [span for span in as_read if span.text.strip()]
        name = " ".join(main_mention(visible).text.split()) if visible else ""
        if len(name) > MAX_NAME_CHARACTERS:
            name = name[:MAX_NAME_CHARACTERS] + "…"
        entities.append(MarkedEntity(number, name, marks, [part + 1 for part in cluster.parts]))
    return entities


def _trimmed(span: Span) -> tuple[int, int]:
    text = span.text
    return span.end_char - len(text.lstrip()), span.start_char + len(text.rstrip())
