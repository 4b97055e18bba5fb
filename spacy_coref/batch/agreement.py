"""How far two annotators agree, on the texts that both have done."""
# ruff: noqa: B008 (the defaults are frozen)

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from spacy_coref.annotations.corpora import read_to_score
from spacy_coref.batch.pages import to_plain_doc
from spacy_coref.document import CorefError, Document
from spacy_coref.formats.aligning import share_words
from spacy_coref.formats.selection import Selection
from spacy_coref.formats.staging import check_outputs, staged
from spacy_coref.metrics.pairing import Pair, pair_documents
from spacy_coref.metrics.reports import Details, Rules, ScoredCorpus
from spacy_coref.metrics.resampling import Resampling


def agree(
    first: Path | str,
    second: Path | str | None = None,
    *,
    annotators: Sequence[str] = (),
    page: Path | str | None = None,
    format: str | None = None,
    encoding: str | None = None,
    selection: Selection = Selection(),
    lang: str = "en",
    rules: Rules = Rules(),
) -> dict[str, Any]:
    """The scores of the second annotation, with the first as the key.

    annotators: the two to compare, where a corpus has several
    page: an HTML file to draw the differences in
    """
    paths = [Path(first), Path(second or first)]
    check_outputs([Path(page)] if page else [], paths)
    if len(annotators) != 2 and (annotators or second is None):
        if not annotators:  # its error lists them, if there are several
            read_to_score(paths[0], format, encoding=encoding, selection=selection)
        raise CorefError("It takes two to agree. Give two corpora, or --annotator twice.")
    sides = [
        read_to_score(path, format, encoding=encoding, selection=replace(selection, annotator=name))
        for path, name in zip(paths, annotators or (None, None), strict=True)
    ]
    names = list(map(str, annotators or paths))
    shared = list(_same_texts(*sides))
    if not any(one.clusters or other.clusters for one, other in shared):
        raise CorefError(f"{' and '.join(names)} annotate no text in common. Give them the same.")
    if n_alone := sum(map(len, sides)) - 2 * len(shared):
        warnings.warn(f"{n_alone:,} document(s) on one side only are left out.", stacklevel=1)
    keys, responses = share_words(*zip(*shared, strict=True))
    pairs = pair_documents(keys, responses, key_name=names[0], response_name=names[1])
    if page:
        _draw(shared, Path(page), f"{names[1]} against {names[0]}", lang)
    return ScoredCorpus.of(pairs, rules).report(Resampling(), Details(per_document=True))


def _same_texts(first: Sequence[Document], second: Sequence[Document]) -> Iterator[Pair]:
    """Two people may have named their files differently, so a name only settles a tie."""
    by_text: dict[str, list[Document]] = {}
    for document in second:
        by_text.setdefault("".join(document.words), []).append(document)
    for document in first:
        if others := by_text.get("".join(document.words)):
            others.sort(key=lambda other: other.name != document.name)
            yield document, replace(others.pop(0), name=document.name)


def _draw(pairs: Sequence[Pair], path: Path, title: str, lang: str) -> None:
    from spacy_coref.display.page import render_figure, render_page

    figures = (
        render_figure(to_plain_doc(other, lang), name=key.name, gold=to_plain_doc(key, lang))
        for key, other in pairs
    )
    with staged(path) as draft:
        draft.write_bytes(render_page(figures, title=title).encode())
