"""Label Studio's JSON: its export, and tasks with predictions to import."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, TextIO

from spacy_coref.document import CorefError, Document
from spacy_coref.formats.characters import count_lost_words
from spacy_coref.formats.losses import Feature, Losses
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
from spacy_coref.formats.tools.offsets import confirm
from spacy_coref.formats.tools.tasks import checked, reading_task, task_name

# The names in the labelling config, which docs/annotation-tools.md has.
_CONTROL, _TEXT = "mention", "text"


def read_label_studio(source: Source) -> Iterator[Annotation]:
    try:
        tasks = json.loads(source.text().removeprefix("\ufeff"))
    except (json.JSONDecodeError, RecursionError) as error:
        raise CorefError(f"{source.path} is not valid JSON ({error}). Export it again.") from None
    for number, task in enumerate(tasks if isinstance(tasks, list) else [tasks], 1):
        with reading_task(f"{source.path}, task {number}", "Label Studio"):
            found = list(_annotations(task, source))
        yield from (replace(annotation, task=(source.path, number)) for annotation in found)


def _annotations(task: dict[str, Any], source: Source) -> Iterator[Annotation]:
    if "data" not in task and "annotation_id" in task:
        raise ValueError("this is JSON-MIN, which has no relations. Export the project as JSON.")
    data = task["data"]
    # Only in a file to import do predictions count. In an export, nobody has checked them.
    works = task["annotations"] if "annotations" in task else task.get("predictions", [])
    name = task_name(data) or (f"task_{task['id']}" if "id" in task else "")
    text = _text(data)
    yield Annotation(name, text, is_done=False)
    for work in works if source.annotated else ():
        person = work.get("completed_by") or work.get("model_version") or ""
        annotation = Annotation(
            name,
            text,
            annotator=str(person.get("email") or person["id"] if type(person) is dict else person),
            is_done=not work.get("was_cancelled"),
            is_final=bool(work.get("ground_truth")),
        )
        _add_results(annotation, work["result"], source.losses)
        yield annotation


def _text(data: dict[str, Any]) -> str:
    """A config may give the field any name. The quotes will show a wrong choice."""
    texts = [value for value in data.values() if isinstance(value, str)]
    return checked(data[_TEXT] if _TEXT in data or not texts else max(texts, key=len), str)


def _add_results(annotation: Annotation, results: list[dict[str, Any]], losses: Losses) -> None:
    regions = [result for result in results if result["type"] == "labels"]
    relations = [result for result in results if result["type"] == "relation"]
    losses["results other than spans and relations"] += len(results) - len(regions) - len(relations)
    values = [region["value"] for region in regions]
    quotes = [(checked(v["start"], int), checked(v["end"], int), v.get("text")) for v in values]
    convert = confirm(annotation.text, quotes)
    for number, (region, (start, end, _)) in enumerate(zip(regions, quotes, strict=True)):
        layer, labels = checked(region["from_name"], str), region["value"].get("labels") or [""]
        fragments = [(convert(start), convert(end))]
        span = Span(layer, fragments, checked(labels[0], str), layer == _CONTROL)
        # A region has a result from each control that labelled it.
        if annotation.spans.setdefault(region.get("id", number), span).fragments != fragments:
            raise ValueError(f"two spans have the id {region['id']!r}. Give each its own.")
    for relation in relations:
        ends = [relation["from_id"], relation["to_id"]]
        for end in (end for end in ends if end not in annotation.spans):
            if kind := next((r["type"] for r in results if r.get("id") == end), None):
                raise ValueError(f"a relation links {kind}. Only Labels on a Text are read.")
            raise ValueError(f"a relation names {end!r}, which is no span. Remove the relation.")
        source, target = reversed(ends) if relation.get("direction") == "left" else ends
        labels = tuple(checked(label, str) for label in relation.get("labels") or ())
        link = Link(source, target, labels, implied=False) if labels else Link(source, target)
        annotation.links.append(link)


def write_label_studio(documents: Iterable[Document], out: TextIO, losses: Losses) -> None:
    out.write("[")
    for number, document in enumerate(documents):
        document = simplified(document, {Feature.SPACING, Feature.PARTS}, losses)
        count_lost_words(document, losses)
        task = {
            "data": {_TEXT: text_of(document), "doc_key": document.name},
            "predictions": [{"model_version": "spacy_coref", "result": list(_results(document))}],
        }
        out.write(f"{',' if number else ''}\n{json.dumps(task, ensure_ascii=False)}")
    out.write("\n]\n")


def _results(document: Document) -> Iterator[dict[str, Any]]:
    text, offsets = text_of(document), word_offsets(document)
    mentions = (mention for cluster in document.clusters for mention in cluster.mentions)
    for number, mention in enumerate(mentions):
        start, end = offsets[mention.start][0], offsets[mention.end - 1][1]
        value = {"start": start, "end": end, "text": text[start:end], "labels": [label_of(mention)]}
        names = {"from_name": _CONTROL, "to_name": _TEXT}
        yield {"id": f"m{number}", "type": "labels", **names, "value": value}
    for label, source, target in links_of(document):
        ends = {"from_id": f"m{source}", "to_id": f"m{target}"}
        yield {"type": "relation", **ends, "direction": "right", "labels": [label]}
