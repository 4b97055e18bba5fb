"""An existing CoNLL-U file with other clusters in it."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from spacy_coref.document import Cluster, Document, Mention
from spacy_coref.formats.conllu.brackets import EntityWriter
from spacy_coref.formats.conllu.table import Row, Table, parse_comment, read_tables
from spacy_coref.formats.losses import Losses, keep, without_crossing
from spacy_coref.formats.source import Source

_COREFERENCE = ("Entity", "SplitAnte", "Split", "Bridge")


def replace_conllu(
    source: Source, document_for: Callable[[int], Document], losses: Losses, entities: EntityWriter
) -> Iterator[str]:
    """The file's lines, with new entities. `document_for` takes the number of words."""
    edits: dict[int, str] = {}
    names: dict[int, str] = {}
    for table in read_tables(source):
        document = document_for(len(table.word_rows))
        misc = entities.attributes(_fit(document, table, losses))
        for row in table.rows:
            if not isinstance(row.node, range):
                edits[row.line] = _with_entities(row, misc.get(row.node, ()))
        if "newdoc" not in (first := table.sentences[0]).comments:
            names[first.line] = document.name
    for number, line in source.lines():
        key = parse_comment(line)[0] if line.startswith("#") else None
        if number in names:
            yield from (f"# newdoc id = {names[number]}", entities.declaration)
        if key != "global.Entity":
            yield edits.get(number, line)
        if key == "newdoc":
            yield entities.declaration


def _fit(document: Document, table: Table, losses: Losses) -> Document:
    """Give the mentions the file's empty nodes, and heads from its trees."""
    positions = [node.position for node in table.empty_nodes]
    sentence_of = [s.start for s in table.sentences for _ in range(s.n_words)]

    def fitted(cluster: Cluster) -> Iterator[Mention]:
        for mention in cluster.mentions:
            if mention.is_span and not mention.empty_nodes:
                first, end = (bisect_left(positions, p) for p in (mention.start + 1, mention.end))
                mention = replace(mention, empty_nodes=table.empty_nodes[first:end])
            if mention.head_node is None:
                words = (node for node in mention.nodes if isinstance(node, int))
                mention = replace(mention, head=table.head(words))
            if mention.start == mention.end or sentence_of[mention.end - 1] <= mention.start:
                yield mention

    document = keep(document, fitted, "mentions that cross a sentence boundary", losses)
    return without_crossing(replace(document, empty_nodes=table.empty_nodes), losses)


def _with_entities(row: Row, attributes: Sequence[str]) -> str:
    items = row.cells[9].split("|")
    kept = [item for item in items if item != "_" and item.partition("=")[0] not in _COREFERENCE]
    return "\t".join([*row.cells[:9], "|".join([*attributes, *kept]) or "_"])
