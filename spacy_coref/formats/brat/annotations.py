"""The lines of an `.ann` file, as spans and the links between them."""

import re
from collections import Counter
from dataclasses import dataclass, field

from spacy_coref.formats.source import Source

SPLIT_RELATION = "SplitAntecedent"
# Every project names its own relations, so they are known by what the name contains.
_COREFERENCE = re.compile(r"co-?_?ref|ident|anaph|cataph|antecedent|refers|same|equiv|alias", re.I)
_OTHER = re.compile(r"bridg|part|member|subset|assoc|^no[nt]|near", re.I)
_OFFSETS = r"[0-9]{1,12} [0-9]{1,12}"
_SPAN = re.compile(rf"(T\S+)\s+(\S+) ({_OFFSETS}(?:;{_OFFSETS})*)\s(.*)")
_RELATION = re.compile(r"R\S+\s+(\S+)\s+\S+:(\S+)\s+\S+:(\S+)\s*")
_EQUIVALENCE = re.compile(r"\*\s+(\S+)((?:\s+\S+)+)\s*")
_IGNORED = re.compile(r"(?:[EAMN]\d+|#\S*)(?:\s.*)?")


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
    for number, line in source.lines():
        line = line.lstrip()
        if match := _SPAN.fullmatch(line):
            if match[1] in found.spans:
                raise source.error(number, f"the id {match[1]} is used twice. Renumber one.")
            pairs = (fragment.split() for fragment in match[3].split(";"))
            fragments = [(int(start), int(end)) for start, end in pairs]
            found.spans[match[1]] = Span(number, match[2], fragments, match[4])
        elif match := _RELATION.fullmatch(line):
            if re.match("split.?ante", match[1], re.I):
                found.splits.append(Link(number, [match[2], match[3]]))
            elif _COREFERENCE.search(match[1]) and not _OTHER.search(match[1]):
                found.links.append(Link(number, [match[2], match[3]]))
            else:
                found.other_relations[match[1]] += 1
        elif match := _EQUIVALENCE.fullmatch(line):
            found.links.append(Link(number, match[2].split()))
        elif _IGNORED.fullmatch(line):
            source.losses["brat events, attributes and notes"] += 1
        elif line:
            raise source.error(
                number,
                f"{line[:40]!r} is not brat standoff. A span reads 'T1<tab>Person 0 4<tab>Ines', "
                "and a link 'R1<tab>Coreference Arg1:T2 Arg2:T1'.",
            )
    source.losses.update({f"{name} relations": n for name, n in found.other_relations.items()})
    for link in (*found.links, *found.splits):
        for span_id in (span_id for span_id in link.ids if span_id not in found.spans):
            raise source.error(
                link.line, f"the link names {span_id}, which is no span. Add it or remove the link."
            )
    return found
