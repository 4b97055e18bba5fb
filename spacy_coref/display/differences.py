"""How a Doc's entities differ from gold ones."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import product, zip_longest

from spacy_coref.display.marks import Mark, MarkedEntity
from spacy_coref.document import CorefError
from spacy_coref.metrics.assignment import best_pairs


def align(gold: list[MarkedEntity], gold_text: str, text: str) -> list[MarkedEntity]:
    """The gold entities with offsets into `text`, which may be spaced differently."""
    if gold_text == text:
        return gold
    expected, found = "".join(gold_text.split()), "".join(text.split())
    if expected != found:
        at = next(i for i, (a, b) in enumerate(zip_longest(expected, found)) if a != b)
        raise CorefError(
            f"The gold data is for another text: without spaces, it has {expected[at : at + 20]!r} "
            f"where the document has {found[at : at + 20]!r} (character {at}). "
            "Give gold data for the same text."
        )
    edges = {edge for entity in gold for m in entity.marks for edge in (m.start, m.end - 1)}
    pairs = zip(_visible_offsets(gold_text), _visible_offsets(text), strict=True)
    moved = {old: new for old, new in pairs if old in edges}

    def move(mark: Mark) -> Mark:
        return replace(mark, start=moved[mark.start], end=moved[mark.end - 1] + 1)

    return [replace(entity, marks=[move(mark) for mark in entity.marks]) for entity in gold]


def compare(
    entities: list[MarkedEntity], gold: list[MarkedEntity], *, partial: bool = False
) -> list[MarkedEntity]:
    """The entities with a verdict on each mention, and with what they lack of the gold ones.

    Entities are paired one to one so as to share the most mentions. A gold entity without a partner
    gets a new number. `partial` gold data does not judge the mentions that it leaves unmarked.
    """
    found, expected = _numbers_by_span(entities), _numbers_by_span(gold)
    shared = Counter(pair for span in expected for pair in product(expected[span], found[span]))
    numbers = dict(best_pairs(shared))
    unpaired = [entity for entity in gold if entity.number not in numbers]
    numbers |= {entity.number: n for n, entity in enumerate(unpaired, len(entities) + 1)}
    expected = {span: [numbers[number] for number in own] for span, own in expected.items()}
    # A span may be in several entities, and each of its gold entities must be shown once.
    unmet = {span: [n for n in own if n not in found[span]] for span, own in expected.items()}

    def judge(mark: Mark) -> Mark:
        if mark.entity in expected.get(mark.span, ()):
            return replace(mark, verdict="correct")
        if unmet.get(mark.span):
            return replace(mark, verdict="misplaced", gold_entity=unmet[mark.span].pop())
        return mark if partial else replace(mark, verdict="extra")

    compared = [replace(entity, marks=[judge(m) for m in entity.marks]) for entity in entities]
    compared += [
        MarkedEntity(
            numbers[entity.number], entity.name, [], [numbers[part] for part in entity.parts]
        )
        for entity in unpaired
    ]
    for (start, end), own in unmet.items():
        for number in own:
            compared[number - 1].marks.append(Mark(start, end, number, verdict="missed"))
    return compared


def _numbers_by_span(entities: list[MarkedEntity]) -> dict[tuple[int, int], list[int]]:
    numbers = defaultdict(list)
    for entity in entities:
        for mark in entity.marks:
            numbers[mark.span].append(entity.number)
    return numbers


def _visible_offsets(text: str) -> Iterator[int]:
    return (offset for offset, character in enumerate(text) if not character.isspace())
