"""The JSON lines of Prodigy's relation recipes, `coref.manual` and `rel.manual`."""

import json
import warnings
from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from spacy_coref.document import ENTITY_TYPES, Cluster, Document, Mention
from spacy_coref.formats.jsonl.records import read_records
from spacy_coref.formats.losses import Feature, Losses, keep
from spacy_coref.formats.selection import PLAIN_LABEL
from spacy_coref.formats.source import Source
from spacy_coref.formats.spacing import text_of, word_offsets
from spacy_coref.formats.tools.annotation import (
    Annotation,
    Link,
    Span,
    label_of,
    links_of,
    simplified,
)
from spacy_coref.formats.tools.offsets import Quote, confirm
from spacy_coref.formats.tools.tasks import checked, reading_task, task_name

_LAYER = "spans"
# `coref.manual` marks every noun phrase so, as something that could be linked.
_CANDIDATE = "NP"


def read_prodigy(source: Source) -> Iterator[Annotation]:
    for record in read_records(source):
        with reading_task(f"{source.path}, line {record.line}", "Prodigy"):
            annotation = _annotation(record.values, source.losses)
        yield annotation


def _annotation(task: dict[str, Any], losses: Losses) -> Annotation:
    text, name = checked(task["text"], str), task_name(task, task.get("meta"))
    tokens, spans, relations = (task.get(key) or [] for key in ("tokens", "spans", "relations"))
    ends = [[_end(r, side, tokens, spans) for side in ("head", "child")] for r in relations]
    linked = [end for pair in ends for end in pair]
    convert = confirm(text, [_quote(item) for item in (*tokens, *spans, *linked)])
    for span in (span for span in (*spans, *linked) if tokens and "token_start" in span):
        _check_tokens(span, tokens)

    def offsets(item: dict[str, Any]) -> tuple[int, int]:
        start, end, _ = _quote(item)
        return convert(start), convert(end)

    annotation = Annotation(
        name,
        text,
        tokens=list(map(offsets, tokens)) or None,
        task=(name, text) if "_input_hash" in task or "answer" in task else None,
        annotator=str(task.get("_annotator_id") or task.get("_session_id") or ""),
        is_done=task.get("answer", "accept") == "accept",
    )
    for span in (*(span for span in spans if span.get("label") != _CANDIDATE), *linked):
        label = "" if span.get("label") in (None, _CANDIDATE) else checked(span["label"], str)
        own = Span(_LAYER, [offsets(span)], label, label in (PLAIN_LABEL, *ENTITY_TYPES))
        annotation.spans.setdefault(offsets(span), own)
    unlinked = set(map(offsets, spans)).difference(annotation.spans)
    losses[f"{_CANDIDATE} spans that nothing links"] += len(unlinked)
    for relation, (head, child) in zip(relations, ends, strict=True):
        labels = (checked(relation["label"], str),)
        annotation.links.append(Link(offsets(head), offsets(child), labels, implied=False))
    return annotation


def _end(relation: dict[str, Any], side: str, tokens: list[Any], spans: list[Any]) -> Any:
    """Without a span of its own, an end is a token's number, which stands for the span there."""
    if span := relation.get(f"{side}_span"):
        return span
    if not 0 <= (token := checked(relation[side], int)) < len(tokens):
        raise ValueError(f'a relation has the {side} {token}, which is not in "tokens". Add them.')
    start, end = tokens[token]["start"], tokens[token]["end"]
    return next((s for s in spans if s["start"] <= start and end <= s["end"]), tokens[token])


def _quote(item: dict[str, Any]) -> Quote:
    return checked(item["start"], int), checked(item["end"], int), item.get("text")


def _check_tokens(span: dict[str, Any], tokens: list[Any]) -> None:
    """Most spans quote nothing, but their tokens do."""
    own = tokens[checked(span["token_start"], int) : checked(span["token_end"], int) + 1]
    if not own or (own[0]["start"], own[-1]["end"]) != (span["start"], span["end"]):
        raise ValueError(
            f"the span at {span['start']}-{span['end']} is not at its tokens, "
            f"{span['token_start']} to {span['token_end']}. Correct it: token_end is included."
        )


def write_prodigy(documents: Iterable[Document], out: TextIO, losses: Losses) -> None:
    n_overlaps = 0
    for document in documents:
        document = simplified(document, {Feature.SPACING, Feature.PARTS}, losses)
        task = _task(_without_repeats(document, losses))
        reach = 0
        for span in task["spans"]:
            n_overlaps += span["start"] < reach
            reach = max(reach, span["end"])
        out.write(json.dumps(task, ensure_ascii=False) + "\n")
    if n_overlaps:
        warnings.warn(
            f"{n_overlaps:,} mention(s) overlap another, as 'his' does 'his sister'. They are "
            "written, but Prodigy's relations view may not show or keep them.",
            stacklevel=1,
        )


def _without_repeats(document: Document, losses: Losses) -> Document:
    """A span is known by its offsets, so one that is in two clusters would join them."""
    seen: set[tuple[int, int]] = set()

    def new(cluster: Cluster) -> Iterator[Mention]:
        for mention in cluster.mentions:
            if (mention.start, mention.end) not in seen:
                seen.add((mention.start, mention.end))
                yield mention

    return keep(document, new, "repeats of a span", losses)


def _task(document: Document) -> dict[str, Any]:
    text, offsets = text_of(document), word_offsets(document)
    tokens = [
        {"text": text[a:b], "start": a, "end": b, "id": number, "ws": text[b : b + 1].isspace()}
        for number, (a, b) in enumerate(offsets)
    ]
    spans = [
        {
            "start": offsets[mention.start][0],
            "end": offsets[mention.end - 1][1],
            "token_start": mention.start,
            "token_end": mention.end - 1,
            "label": label_of(mention),
        }
        for cluster in document.clusters
        for mention in cluster.mentions
    ]
    relations = [
        {
            "head": spans[head]["token_end"],
            "child": spans[child]["token_end"],
            "head_span": spans[head],
            "child_span": spans[child],
            "label": label,
        }
        for label, head, child in links_of(document)
    ]
    return {
        "doc_key": document.name,
        "text": text,
        "tokens": tokens,
        "spans": sorted(spans, key=lambda span: (span["start"], span["end"])),
        "relations": relations,
    }
