"""An existing CoNLL-U file with other clusters in it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from spacy_coref.document import Document, EmptyNode, Mention
from spacy_coref.formats.conllu.brackets import EntityWriter
from spacy_coref.formats.conllu.heads import Trees
from spacy_coref.formats.conllu.sentences import Row, Sentence, parse_comment, read_sentences
from spacy_coref.formats.losses import Losses, keep, without_crossing
from spacy_coref.formats.source import Source

_COREFERENCE = ("Entity", "SplitAnte", "Split", "Bridge")


def replace_conllu(
    source: Source, document_for: Callable[[int], Document], losses: Losses, entities: EntityWriter
) -> Iterator[str]:
    """The file's lines, with new entities. `document_for` takes the number of words."""
    edits: dict[int, str] = {}
    headers: dict[int, list[str]] = {}
    for sentences in read_sentences(source):
        document = document_for(sum(sentence.n_words for sentence in sentences))
        misc = entities.attributes(_fit(document, sentences, losses))
        for row in (row for sentence in sentences for row in sentence.rows):
            if not isinstance(row.node, range):
                edits[row.line] = _with_entities(row, misc.get(row.node, ()))
        first = sentences[0]
        headers[first.line] = [] if first.starts_document else [f"# newdoc id = {document.name}"]
    for number, line in source.lines():
        key = parse_comment(line)[0] if line.startswith("#") else None
        if headers.get(number):
            yield from (*headers[number], entities.declaration)
        if key != "global.Entity":
            yield edits.get(number, line)
        if key in ("newdoc", "newdoc id"):
            yield entities.declaration


def _fit(document: Document, sentences: Sequence[Sentence], losses: Losses) -> Document:
    """Give the mentions the file's empty nodes, and heads from its trees."""
    nodes = (row.node for sentence in sentences for row in sentence.rows)
    empty_nodes: dict[int, list[EmptyNode]] = {}
    for node in (node for node in nodes if isinstance(node, EmptyNode)):
        empty_nodes.setdefault(node.position, []).append(node)
    sentence_of = [sentence.start for sentence in sentences for _ in range(sentence.n_words)]
    trees = Trees(sentences)

    def complete(mention: Mention) -> Mention:
        if mention.is_span and not mention.empty_nodes:
            positions = range(mention.start + 1, mention.end)
            inside = tuple(node for position in positions for node in empty_nodes.get(position, ()))
            mention = replace(mention, empty_nodes=inside)
        if mention.head_node is None:
            head = trees.head(node for node in mention.nodes if isinstance(node, int))
            mention = replace(mention, head=head)
        return mention

    def in_one_sentence(mention: Mention) -> bool:
        return mention.start == mention.end or sentence_of[mention.end - 1] <= mention.start

    document = keep(
        document,
        lambda cluster: map(complete, filter(in_one_sentence, cluster.mentions)),
        "mentions that cross a sentence boundary",
        losses,
    )
    all_empty = tuple(node for group in empty_nodes.values() for node in group)
    return without_crossing(replace(document, empty_nodes=all_empty), losses)


def _with_entities(row: Row, attributes: Sequence[str]) -> str:
    items = row.cells[9].split("|")
    kept = [item for item in items if item != "_" and item.partition("=")[0] not in _COREFERENCE]
    return "\t".join([*row.cells[:9], "|".join([*attributes, *kept]) or "_"])
