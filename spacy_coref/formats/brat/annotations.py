"""The lines of an `.ann` file, as spans and the links between them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from spacy_coref.formats.source import Source

_OFFSETS = r"[0-9]{1,12} [0-9]{1,12}"
_SPAN = re.compile(rf"(T\S+)\s+(\S+) ({_OFFSETS}(?:;{_OFFSETS})*)(?:\s|$)(.*)", re.DOTALL)
_RELATION = re.compile(r"R\S+\s+(\S+)\s+\S+:(\S+)\s+\S+:(\S+) *(?:\t.*)?")
_EQUIVALENCE = re.compile(r"\*\s+(\S+)((?:\s+\S+)+)\s*")
_EVENT = re.compile(r"(E\S+)\s+\S+:(\S+).*")
_IGNORED = re.compile(r"(?:[AMN]\d+|#\S*)(?:\s.*)?")
_START = re.compile(r"(?:[TREAMN#][0-9]+|\*)\t")


@dataclass(frozen=True)
class Span:
    line: int
    label: str
    fragments: list[tuple[int, int]]
    quote: str


@dataclass(frozen=True)
class Link:
    line: int
    ids: list[str]


@dataclass
class Annotations:
    spans: dict[str, Span] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)
    splits: list[Link] = field(default_factory=list)  # from the whole to one part
    other_relations: Counter[str] = field(default_factory=Counter)


def read_annotations(source: Source) -> Annotations:
    found = Annotations()
    triggers: dict[str, str] = {}
    for number, line in _entries(source):
        if match := _SPAN.fullmatch(line):
            if match[1] in found.spans:
                raise source.error(number, f"the id {match[1]} is used twice. Renumber one.")
            found.spans[match[1]] = Span(number, match[2], _fragments(match[3]), match[4])
        elif match := _RELATION.fullmatch(line):
            if (meaning := source.selection.meaning([match[1]])) == "split":
                found.splits.append(Link(number, [match[2], match[3]]))
            elif meaning == "same":
                found.links.append(Link(number, [match[2], match[3]]))
            else:
                found.other_relations[match[1]] += 1
        elif match := _EQUIVALENCE.fullmatch(line):
            found.links.append(Link(number, match[2].split()))
        elif (event := _EVENT.fullmatch(line)) or _IGNORED.fullmatch(line):
            if event:
                triggers[event[1]] = event[2]
            source.losses["brat events, attributes and notes"] += 1
        elif line:
            raise source.error(
                number,
                f"{line[:40]!r} is not brat standoff. A span reads 'T1<tab>Person 0 4<tab>Ines', "
                "and a link 'R1<tab>Coreference Arg1:T2 Arg2:T1'.",
            )
    source.losses.update({f"{name} relations": n for name, n in found.other_relations.items()})
    for link in (*found.links, *found.splits):
        # The mention of an event is the span that triggers it.
        link.ids[:] = [triggers.get(id_, id_) for id_ in link.ids]
        for span_id in (span_id for span_id in link.ids if span_id not in found.spans):
            raise source.error(
                link.line, f"the link names {span_id}, which is no span. Add it or remove the link."
            )
    return found


def _entries(source: Source) -> Iterator[tuple[int, str]]:
    """The lines. A quote with line breaks runs on for as many characters as its offsets cover."""
    first, lines, room = 0, [""], 0
    for number, line in source.lines():
        if (length := len(line.strip())) < room and not _START.match(line):
            lines.append(line)
            room -= length
            continue
        yield first, "\n".join(lines)
        first, lines, room = number, [line.lstrip()], 0
        if span := _SPAN.fullmatch(lines[0]):
            width = sum(end - start + 1 for start, end in _fragments(span[3])) - 1
            room = width - len(span[4].strip())
    yield first, "\n".join(lines)


def _fragments(offsets: str) -> list[tuple[int, int]]:
    return [(int(start), int(end)) for start, end in map(str.split, offsets.split(";"))]
