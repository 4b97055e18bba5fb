"""From all that a tool's files hold to documents: one annotator, one layer, coreference only."""

import warnings
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace

from spacy_coref.document import ENTITY_TYPES, TYPE_ATTRIBUTE, CorefError, Document
from spacy_coref.formats.characters import CharacterMention, document_from_text, words_at
from spacy_coref.formats.grouping import connect
from spacy_coref.formats.selection import PLAIN_LABEL
from spacy_coref.formats.source import Source
from spacy_coref.formats.tools.annotation import Annotation, Span


def select_documents(annotations: Iterable[Annotation], corpus: Source) -> Iterator[Document]:
    """One document may have no link at all, so it takes the whole corpus to choose a layer."""
    tasks: dict[Hashable, list[Annotation]] = {}
    for number, annotation in enumerate(annotations):
        task = number if annotation.task is None else (annotation.task,)
        tasks.setdefault(task, []).append(annotation)
    # Before any is left out, so that a name does not depend on the annotator.
    for number, versions in enumerate(tasks.values(), 1):
        for version in versions:
            version.name = version.name or f"document_{number}"
    if not corpus.annotated:
        return (_document(versions[0], set(), corpus) for versions in tasks.values())
    chosen = _choose_annotations(list(tasks.values()), corpus)
    _check_relations(chosen, corpus)
    layers = _choose_layers(chosen, corpus)
    _warn_of_unknown_relations(chosen, layers, corpus)
    return (_document(annotation, layers, corpus) for annotation in chosen)


def _choose_annotations(tasks: Sequence[list[Annotation]], corpus: Source) -> list[Annotation]:
    wanted = corpus.selection.annotator
    annotators = _listed(a.annotator for task in tasks for a in task if a.is_done)
    chosen = []
    for task in tasks:
        own = [a for a in task if a.is_done and (wanted in (None, a.annotator) or not annotators)]
        own = [annotation for annotation in own if annotation.is_final] or own
        if len({annotation.annotator for annotation in own}) > 1:
            raise CorefError(
                f"{corpus.path}: {own[0].name} has several annotators. "
                f"Choose with --annotator, from {annotators}."
            )
        corpus.losses["earlier annotations of a document by the same annotator"] += len(own[1:])
        chosen += own[-1:]
    if tasks and not chosen and annotators:
        raise CorefError(f"{corpus.path} has no annotator {wanted!r}. Choose from {annotators}.")
    if tasks and not chosen:
        raise corpus.no_coreference("no document has a finished annotation.")
    if len(chosen) < len(tasks):
        warnings.warn(
            f"{len(tasks) - len(chosen):,} of the {len(tasks):,} documents in {corpus.path} are "
            f"left out, as they have no finished annotation{f' by {wanted}' if wanted else ''}.",
            stacklevel=1,
        )
    return chosen


def _check_relations(annotations: Sequence[Annotation], corpus: Source) -> None:
    links = [link for annotation in annotations for link in annotation.links]
    meanings = {corpus.selection.meaning(link.labels, implied=link.implied) for link in links}
    if "other" in meanings and "same" not in meanings:
        raise corpus.no_coreference(
            f"its relations are {_listed(label for link in links for label in link.labels)}. "
            "If one of them links the mentions of an entity, name it with --relation."
        )


def _warn_of_unknown_relations(
    annotations: Sequence[Annotation], layers: set[str], corpus: Source
) -> None:
    """A project may mark some of its coreference with a label that we cannot know."""
    unknown = [
        link.labels[0]
        for annotation in annotations
        for link in annotation.links
        if annotation.spans[link.source].layer in layers
        and not (link.implied or corpus.selection.settles(link.labels))
    ]
    if unknown:
        warnings.warn(
            f"{len(unknown):,} relation(s) in {corpus.path} are not read as coreference: "
            f"{_listed(unknown)}. To choose, give --relation for each label that is.",
            stacklevel=1,
        )


def _choose_layers(annotations: Sequence[Annotation], corpus: Source) -> set[str]:
    spans = [span for annotation in annotations for span in annotation.spans.values()]
    layers = {span.layer for span in spans}
    if named := corpus.selection.layers:
        for name in (name for name in named if layers and name not in layers):
            raise CorefError(f"{corpus.path} has no layer {name!r}. Choose from {_listed(layers)}.")
        return set(named)
    linked = {
        annotation.spans[end].layer
        for annotation in annotations
        for link in annotation.links
        if corpus.selection.meaning(link.labels, implied=link.implied) != "other"
        for end in (link.source, link.target)
    }
    candidates = linked or {span.layer for span in spans if span.is_mention}
    if len(candidates) > 1:
        raise CorefError(
            f"{corpus.path} has coreference in several layers. "
            f"Choose with --layer, from {_listed(candidates)}."
        )
    if layers and not candidates:
        raise corpus.no_coreference(f"nothing links the spans of {_listed(layers)}.")
    return candidates


def _document(annotation: Annotation, layers: set[str], corpus: Source) -> Document:
    text, losses = annotation.text, corpus.losses
    spans = {key: span for key, span in annotation.spans.items() if span.layer in layers}
    others = (span.layer for span in annotation.spans.values() if span.layer not in layers)
    losses.update({f"spans of {layer}": n for layer, n in Counter(others).items()})
    pairs: dict[str, list[tuple[Hashable, Hashable]]] = {"same": [], "split": []}
    for link in annotation.links:
        meaning = corpus.selection.meaning(link.labels, implied=link.implied)
        if meaning in pairs and link.source in spans and link.target in spans:
            pairs[meaning].append((link.source, link.target))
        else:
            losses[f"{link.labels[0]} relations"] += 1
    numbers = {key: str(number) for number, key in enumerate(spans, 1)}
    cluster_of = {key: numbers[root] for key, root in connect(spans, pairs["same"]).items()}
    mentions = [
        CharacterMention(cluster_of[key], span.fragments, _attributes(span))
        for key, span in spans.items()
        if any(text[start:end].strip() for start, end in span.fragments)
    ]
    losses["mentions without a word"] += len(spans) - len(mentions)
    kept = {mention.cluster_id for mention in mentions}
    parts: dict[str, list[str]] = {}
    for whole, part in dict.fromkeys((cluster_of[a], cluster_of[b]) for a, b in pairs["split"]):
        if part in kept and part != whole:
            parts.setdefault(whole, []).append(part)
        else:
            losses["parts of split antecedents"] += 1
    document = document_from_text(annotation.name, text, mentions, parts, tokens=annotation.tokens)
    if annotation.sentence_starts and document.words:
        starts = {0, *words_at(document, annotation.sentence_starts)} - {len(document.words)}
        document = replace(document, sentence_starts=tuple(sorted(starts)))
    return document


def _attributes(span: Span) -> tuple[tuple[str, str], ...]:
    label = span.label.lower() if span.label.lower() in ENTITY_TYPES else span.label
    return () if label in ("", PLAIN_LABEL) else ((TYPE_ATTRIBUTE, label),)


def _listed(names: Iterable[str]) -> str:
    return ", ".join(sorted(set(names) - {""}))
