"""Fills the templates: one figure for each document, alone or in a page."""

import functools
from collections import Counter
from collections.abc import Iterable

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from spacy.tokens import Doc

from spacy_coref.annotations.clusters import DEFAULT_PREFIX
from spacy_coref.annotations.context import DocInfo, get_info
from spacy_coref.display.differences import align, compare
from spacy_coref.display.marks import Mark, MarkedEntity, find_entities
from spacy_coref.display.nesting import blocks

N_COLOURS = 10
N_BARS = 100  # in a strip; the width of its viewBox


def render_html(
    doc: Doc, *, prefix: str = DEFAULT_PREFIX, gold: Doc | None = None, fragment: bool = False
) -> str:
    """The Doc's clusters as HTML that needs no other file.

    gold: a Doc of the same text, whose clusters those of `doc` are compared with.
    fragment: leave out `<html>` and `<body>`, for a notebook or a page of your own.
    """
    name = (get_info(doc) or DocInfo()).name
    figure = render_figure(doc, name=name, prefix=prefix, gold=gold)
    if fragment:
        return _templates().get_template("fragment.html").render(figure=figure)
    return render_page([figure], title=name or "Coreference")


def render_page(figures: Iterable[Markup], *, title: str) -> str:
    return _templates().get_template("page.html").render(figures=figures, title=title)


def render_figure(
    doc: Doc, *, name: str, prefix: str = DEFAULT_PREFIX, gold: Doc | None = None
) -> Markup:
    """One document's text and list of entities, without the style and the script."""
    text = doc.text
    entities = find_entities(doc, prefix)
    n_entities = len(entities)
    if gold is not None:
        # Predictions are often given a prefix of their own to keep them apart from gold clusters.
        expected = find_entities(gold, DEFAULT_PREFIX) or find_entities(gold, prefix)
        partial = (get_info(gold) or DocInfo()).partial
        entities = compare(entities, align(expected, gold.text, text), partial=partial)
    marks = [mark for entity in entities for mark in entity.marks]
    verdicts = Counter(mark.verdict for mark in marks)
    ranked = sorted(entities, key=lambda entity: -len(entity.marks))

    def bar_of(mark: Mark) -> int:
        return mark.start * N_BARS // len(text)

    def strip_of(entity: MarkedEntity) -> str:
        """An SVG path: a bar for each stretch of text, as tall as its mentions are many."""
        counts = Counter(map(bar_of, entity.marks))
        most = max(counts.values(), default=1)
        return "".join(f"M{bar}.5 10v-{3 + 7 * n // most}" for bar, n in sorted(counts.items()))

    template = _templates().get_template("figure.html")
    html = template.render(
        name=name,
        n_entities=n_entities,
        n_mentions=len(marks) - verdicts["missed"],
        verdicts=None if gold is None else verdicts,
        entities=ranked,
        names={entity.number: entity.name for entity in entities},
        # By rank, so that the entities seen most never share a colour.
        colours={entity.number: rank % N_COLOURS for rank, entity in enumerate(ranked)},
        blocks=blocks(text, marks),
        bar_of=bar_of,
        strip_of=strip_of,
    )
    return Markup(html)


@functools.cache
def _templates() -> Environment:
    return Environment(
        loader=PackageLoader("spacy_coref.display"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
