"""Clusters from the `Entity` and `SplitAnte` attributes of one document."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from urllib.parse import unquote

from spacy_coref.document import Cluster, EmptyNode, Mention
from spacy_coref.formats.conllu.table import Row, Table
from spacy_coref.formats.grouping import group_mentions
from spacy_coref.formats.source import Source

DEFAULT_FIELDS = ("eid", "etype", "head", "other")
ID_FIELDS = ("eid", "GRP")
_BRACKET = re.compile(r"\((?P<opening>[^()]+)(?P<closed>\))?|(?P<closing>[^()]+)\)")
_PIECE = re.compile(r"(.+)\[(\d{1,9})/(\d{1,9})\]")


@dataclass
class _Draft:
    """A mention while its brackets are being read. A discontinuous one has several pieces."""

    cluster_id: str
    line: int
    values: dict[str, str]
    pieces: list[range] = field(default_factory=list)  # of the document's rows


def read_clusters(table: Table, fields: Sequence[str], source: Source) -> tuple[Cluster, ...]:
    drafts = _drafts(table.rows, fields, source)
    mentions = [(draft.cluster_id, _mention(draft, table, source)) for draft in drafts]
    return group_mentions(mentions, _parts(table.rows, {id_ for id_, _ in mentions}, source))


def _brackets(row: Row, source: Source) -> list[re.Match[str]]:
    value = row.misc["Entity"]
    brackets = list(_BRACKET.finditer(value))
    if sum(len(bracket[0]) for bracket in brackets) != len(value):
        raise source.error(row.line, f"Entity={value} should be brackets such as (e1), (e2 or e2).")
    if isinstance(row.node, range):
        raise source.error(row.line, "a multiword token has an Entity. Move it to the words.")
    return brackets


def _drafts(rows: Sequence[Row], fields: Sequence[str], source: Source) -> list[_Draft]:
    id_field = next(name for name in fields if name in ID_FIELDS)
    drafts: list[_Draft] = []
    opened: dict[str, list[tuple[_Draft, int]]] = {}
    # Discontinuous mentions, by the label of the piece that they wait for.
    waiting: dict[str, list[_Draft]] = {}
    for index, row in enumerate(rows):
        for bracket in _brackets(row, source) if "Entity" in row.misc else ():
            label = bracket["closing"]
            if bracket["opening"]:
                cells = bracket["opening"].split("-", len(fields) - 1)
                values = dict(zip(fields, cells, strict=False))
                label = values.pop(id_field, "")
                cluster_id, piece, _ = _parse_label(label)
                if not label:
                    raise source.error(row.line, f"{bracket[0]!r} has no {id_field}. Add one.")
                if piece == 1:
                    drafts.append(draft := _Draft(unquote(cluster_id), row.line, values))
                elif waiting.get(label):
                    draft = waiting[label].pop()
                else:
                    raise source.error(row.line, f"{label} follows no part {piece - 1}. Add it.")
                opened.setdefault(label, []).append((draft, index))
            if bracket["closing"] or bracket["closed"]:
                if not opened.get(label):
                    raise source.error(
                        row.line,
                        f"'{label})' closes a mention that never opened. "
                        f"Add '({label}' to its first word.",
                    )
                draft, start = opened[label].pop()
                draft.pieces.append(range(start, index + 1))
                cluster_id, piece, n_pieces = _parse_label(label)
                if piece < n_pieces:
                    waiting.setdefault(f"{cluster_id}[{piece + 1}/{n_pieces}]", []).append(draft)
    for label, start in ((key, start) for key in opened for _, start in opened[key]):
        raise source.error(
            rows[start].line,
            f"'({label}' opens a mention that never closes. Add '{label})' to its last word.",
        )
    for label, draft in ((key, draft) for key in waiting for draft in waiting[key]):
        raise source.error(draft.line, f"the mention's part {label} is missing. Add it.")
    return drafts


def _parse_label(label: str) -> tuple[str, int, int]:
    """`e5[1/2]` is the first of two pieces of a mention of e5."""
    match = _PIECE.fullmatch(label)
    return (match[1], int(match[2]), int(match[3])) if match else (label, 1, 1)


def _mention(draft: _Draft, table: Table, source: Source) -> Mention:
    covered = (table.rows[index].node for piece in draft.pieces for index in piece)
    nodes = [node for node in covered if not isinstance(node, range)]
    words = [node for node in nodes if isinstance(node, int)]
    empty_nodes = tuple(node for node in nodes if isinstance(node, EmptyNode))
    head: int | EmptyNode | None
    if not (stated := draft.values.pop("head", "")):
        head = table.head(words) if words else empty_nodes[0]
    elif stated.isdecimal() and 1 <= int(stated) <= len(nodes):
        head = nodes[int(stated) - 1]
    else:
        raise source.error(
            draft.line,
            f"the head of {draft.cluster_id} is {stated!r}, but should be a number from 1 to "
            f"{len(nodes)}. Check the order of the fields against `# global.Entity`.",
        )
    start, end = (words[0], words[-1] + 1) if words else (empty_nodes[0].position,) * 2
    return Mention(
        start,
        end,
        head=head if isinstance(head, int) else None,
        gaps=tuple(sorted(set(range(start, end)).difference(words))),
        empty_nodes=empty_nodes,
        empty_head=head if isinstance(head, EmptyNode) else None,
        # `other` is a list whose items are escaped, and unescaping would run them together.
        attributes=tuple(
            (name, value if name == "other" else unquote(value))
            for name, value in draft.values.items()
            if value
        ),
    )


def _parts(rows: Sequence[Row], cluster_ids: set[str], source: Source) -> dict[str, list[str]]:
    parts: dict[str, list[str]] = {}
    for row in rows:
        # Early releases of GUM call it Split.
        value = row.misc.get("SplitAnte") or row.misc.get("Split", "")
        for link in value.split(",") if "<" in value else ():
            part, _, whole = map(unquote, link.partition("<"))
            if not {part, whole} <= cluster_ids:
                raise source.error(
                    row.line,
                    f"the split antecedent {link} names an entity that has no mention in this "
                    "document. Add the mention or remove the link.",
                )
            if part not in parts.setdefault(whole, []):
                parts[whole].append(part)
    return parts
