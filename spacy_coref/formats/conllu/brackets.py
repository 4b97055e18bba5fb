"""Clusters as the `Entity` and `SplitAnte` attributes of a CoNLL-U file."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, groupby

from spacy_coref.document import Cluster, Document, EmptyNode, Mention
from spacy_coref.formats.conllu.entities import DEFAULT_FIELDS

Node = int | EmptyNode


class EntityWriter:
    """Serves one file, whose documents share their fields and may not share an id."""

    def __init__(self, documents: Iterable[Document] = ()) -> None:
        mentions = (m for d in documents for cluster in d.clusters for m in cluster.mentions)
        names = (name for mention in mentions for name, _ in mention.attributes)
        self._fields = list(dict.fromkeys([*DEFAULT_FIELDS, *names]))
        self._used: set[str] = set()
        self._fresh = (name for n in count(1) if (name := f"e{n}") not in self._used)

    @property
    def declaration(self) -> str:
        return "# global.Entity = " + "-".join(_escape(name, "%-") for name in self._fields)

    def attributes(self, document: Document) -> dict[Node, list[str]]:
        """What to add to the MISC column of each node."""
        ids = {cluster.id: self._id(cluster) for cluster in document.clusters}
        nodes: list[Node] = [*sorted(document.empty_nodes), *range(len(document.words))]
        nodes.sort(key=lambda node: node if isinstance(node, int) else node.position)
        places = {node: place for place, node in enumerate(nodes)}
        brackets: dict[int, list[tuple[int, int, str]]] = defaultdict(list)
        for cluster in document.clusters:
            for mention in cluster.mentions:
                covered = sorted(places[node] for node in mention.nodes)
                head = mention.head_node
                number = covered.index(places[head]) + 1 if head in mention.nodes else None
                for place, bracket in self._brackets(ids[cluster.id], mention, covered, number):
                    brackets[place].append(bracket)
        misc = {nodes[place]: ["Entity=" + _join(cell)] for place, cell in brackets.items()}
        links: dict[Node, list[str]] = defaultdict(list)
        for cluster in (cluster for cluster in document.clusters if cluster.parts):
            first = min(cluster.mentions[0].nodes, key=places.__getitem__)
            links[first].extend(f"{ids[part]}<{ids[cluster.id]}" for part in cluster.parts)
        for node, node_links in links.items():
            misc[node].append("SplitAnte=" + ",".join(node_links))
        return misc

    def _id(self, cluster: Cluster) -> str:
        is_usable = re.fullmatch("e[0-9]+", cluster.id) and cluster.id not in self._used
        self._used.add(name := cluster.id if is_usable else next(self._fresh))
        return name

    def _brackets(
        self, entity: str, mention: Mention, covered: Sequence[int], head: int | None
    ) -> Iterator[tuple[int, tuple[int, int, str]]]:
        """Each bracket with its place, and with a key that sorts it within its cell."""
        runs = groupby(enumerate(covered), key=lambda item: item[1] - item[0])
        pieces = [[place for _, place in run] for _, run in runs]
        values = dict(mention.attributes)
        # Readers want a number wherever the head field is present, and in a mention in pieces.
        if head or len(pieces) > 1 or values.keys() - {"etype"}:
            values["head"] = str(head or 1)
        # `other` is a list with escapes of its own, and is passed on as it was read.
        escaped = (
            _escape(values.get(f, ""), "-" if f == "other" else "%-") for f in self._fields[1:]
        )
        rest = "".join(f"-{value}" for value in escaped).rstrip("-")
        for number, piece in enumerate(pieces, 1):
            label = f"{entity}[{number}/{len(pieces)}]" if len(pieces) > 1 else entity
            if len(piece) == 1:
                yield piece[0], (2, 0, f"({label}{rest})")
            else:
                yield piece[0], (1, -len(piece), f"({label}{rest}")
                yield piece[-1], (0, len(piece), f"{label})")


def _join(cell: list[tuple[int, int, str]]) -> str:
    """CorefUD's order: closing, opening, one-word; but one-word first where nothing opens."""
    opens = any(kind == 1 for kind, _, _ in cell)
    ordered = sorted(cell, key=lambda bracket: (opens or bracket[0] != 2, bracket))
    return "".join(text for _, _, text in ordered)


def _escape(value: str, extra: str) -> str:
    special = rf"[\s()|={re.escape(extra)}]"
    return re.sub(special, lambda match: "%" + match[0].encode().hex("%").upper(), value)
