"""Fills the templates: one figure for each document, alone or in a page."""

import functools
from collections import Counter, defaultdict
from collections.abc import Iterable

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from spacy.tokens import Doc

from spacy_coref.annotations.clusters import DEFAULT_PREFIX
from spacy_coref.annotations.context import DocInfo, get_info
from spacy_coref.display.differences import align, compare
from spacy_coref.display.direction import direction_of
from spacy_coref.display.marks import Mark, Quote, find_entities, find_quotes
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
    """A whole page. Of several figures it shows one at a time, under a bar to choose from."""
    return _templates().get_template("page.html").render(figures=list(figures), title=title)


def render_figure(
    doc: Doc, *, name: str, prefix: str = DEFAULT_PREFIX, gold: Doc | None = None
) -> Markup:
    """One document's text and list of entities, without the style and the script."""
    text = doc.text
    entities = find_entities(doc, prefix)
    n_entities, quotes = len(entities), find_quotes(doc, prefix, entities)
    types = Counter(entity.type for entity in entities if entity.type)
    if gold is not None:
        # Predictions are often given a prefix of their own to keep them apart from gold clusters.
        expected = find_entities(gold, DEFAULT_PREFIX) or find_entities(gold, prefix)
        partial = (get_info(gold) or DocInfo()).partial
        entities = compare(entities, align(expected, gold.text, text), partial=partial)
    marks = [mark for entity in entities for mark in entity.marks]
    trails = _trails(marks)
    ranked = sorted(entities, key=lambda entity: -len(trails[entity.number]))

    def bar_of(mark: Mark | Quote) -> int:
        return mark.start * N_BARS // len(text)

    def strip_of(trail: list[Mark]) -> str:
        """An SVG path: a bar for each stretch of text, as tall as its mentions are many."""
        counts = Counter(map(bar_of, trail))
        most = max(counts.values(), default=1)
        return "".join(f"M{bar}.5 10v-{3 + 7 * n // most}" for bar, n in sorted(counts.items()))

    template = _templates().get_template("figure.html")
    html = template.render(
        name=name,
        n_entities=n_entities,
        n_mentions=len(marks) - len(trails["missed"]),
        has_gold=gold is not None,
        language="" if doc.lang_ == "xx" else doc.lang_,
        trails=trails,
        entities=ranked,
        names={entity.number: entity.name for entity in entities},
        # By rank, so that the entities seen most never share a colour.
        colours={entity.number: rank % N_COLOURS for rank, entity in enumerate(ranked)},
        blocks=blocks(text, [*quotes, *marks]),
        is_quote=lambda mark: isinstance(mark, Quote),
        has_speakers=any(quote.entity for quote in quotes),
        types=types.most_common() if len(types) > 1 else [],
        bar_of=bar_of,
        strip_of=strip_of,
        direction_of=direction_of,
    )
    return Markup(html)


def _trails(marks: list[Mark]) -> dict[int | str, list[Mark]]:
    """What the reader can step through: the mentions with each verdict, and those of each entity.

    A misplaced mention is on the trails of both its entities.
    """
    trails: dict[int | str, list[Mark]] = defaultdict(list)
    for mark in marks:
        for key in (mark.entity, mark.gold_entity, mark.verdict):
            if key is not None:
                trails[key].append(mark)
    return trails


@functools.cache
def _templates() -> Environment:
    return Environment(
        loader=PackageLoader("spacy_coref.display"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
