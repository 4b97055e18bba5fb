"""WebAnno TSV 3, as INCEpTION exports it: a row for each token, columns for each layer."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from spacy_coref.document import MAX_CHARACTERS
from spacy_coref.formats.selection import Selection
from spacy_coref.formats.source import Source
from spacy_coref.formats.tools.annotation import REMARKS, UNLABELLED, Annotation, Link, Span
from spacy_coref.formats.tools.offsets import from_units

_LAYER = re.compile(r"#T_(SP|CH|RL)=(.+)")
_ROW = re.compile(r"(\d+-\d+(\.\d+)?)\t(\d{1,12})-(\d{1,12})\t(.*)")
_STACKED = re.compile(r"(?:\\.|[^|\\])+")
_VALUE = re.compile(r"((?:\\.|[^\\])*?)(?:\[(\d+)(?:_(\d+))?\]|->(\d+)-(\d+))?")
_ESCAPE = re.compile(r"\\(u[0-9A-Fa-f]{4}|.)")
_CONTROLS = {"t": "\t", "n": "\n", "r": "\r", "f": "\f", "b": "\b"}
_NO_LABELS = ("*", "_", "true", "false")


@dataclass(frozen=True)
class _Layer:
    kind: str  # SP for spans, CH for chains or RL for relations
    name: str
    features: list[str]
    column: int  # that of its first feature


@dataclass
class _Row:
    line: int
    address: str
    is_token: bool  # or else part of one
    start: int
    end: int
    form: str
    cells: list[str]
    spans: dict[str, list[Hashable]] = field(default_factory=dict)  # by layer

    def stack(self, column: int) -> list[re.Match[str]]:
        cell = self.cells[column]
        values = [] if cell == "_" else _STACKED.findall(cell)
        return [match for value in values if (match := _VALUE.fullmatch(value))]


def read_webanno(source: Source) -> Iterator[Annotation]:
    lines = list(source.lines())
    if not lines or not lines[0][1].startswith("#FORMAT=WebAnno TSV 3"):
        raise source.error(1, "this is not WebAnno TSV 3. Export the document as WebAnno TSV v3.3.")
    layers = _layers(lines)
    n_columns = sum(len(layer.features) for layer in layers)
    text, starts, rows = _sentences(source, lines, n_columns)
    tokens = [(row.start, row.end) for row in rows if row.is_token]
    annotation = Annotation("", text, tokens=tokens, sentence_starts=starts)
    for layer in layers:
        if layer.kind == "SP":
            _add_spans(annotation, layer, rows, _is_coreference_base(layer, layers))
        elif layer.kind == "CH":
            _add_chains(annotation, layer, rows, source)
    for layer in (layer for layer in layers if layer.kind == "RL"):
        if layer.name == "Dependency":  # its ends are tokens, and need not be spans
            source.losses["Dependency relations"] += sum(len(r.stack(layer.column)) for r in rows)
        else:
            annotation.links += _relations(layer, rows, source)
    yield annotation


def _layers(lines: list[tuple[int, str]]) -> list[_Layer]:
    layers: list[_Layer] = []
    for match in filter(None, (_LAYER.match(line) for _, line in lines)):
        name, *features = match[2].rstrip().split("|")
        column = sum(len(layer.features) for layer in layers)
        # A layer without features still has a column.
        features = [_short(feature) for feature in features if feature] or [""]
        layers.append(_Layer(match[1], _short(name), features, column))
    return layers


def _sentences(
    source: Source, lines: list[tuple[int, str]], n_columns: int
) -> tuple[str, list[int], list[_Row]]:
    """The text, where its sentences start, and the rows with their offsets in characters."""
    pieces: list[str] = []
    pending: list[str] = []
    starts, rows, n_units = [], [], 0
    for number, line in lines:
        if line.startswith("#Text="):
            pending.append(_unescape(line.removeprefix("#Text=")))
        elif line.strip() and not line.startswith("#"):
            rows.append(row := _row(source, number, line, n_columns))
            if not pending:
                continue
            if not n_units <= row.start <= 2 * MAX_CHARACTERS:
                raise source.error(
                    number,
                    f"the sentence starts at {row.start}, but the one before it ends at {n_units}. "
                    "Export the file again.",
                )
            # The format does not record what lies between sentences. INCEpTION fills it in so.
            gap = row.start - n_units
            pieces += [
                "\n".ljust(gap)[:gap] if pieces else " " * gap,
                "\n".join(pending).rstrip(" "),
            ]
            n_units = row.start + len(pieces[-1].encode("utf-16-le")) // 2
            starts.append(row.start)
            pending = []
    text = "".join(pieces)
    convert = from_units(text)
    for row in rows:
        found = text[convert(row.start) : convert(row.end)]
        # Exports differ in whether they escape a token.
        if found not in (row.form, _unescape(row.form)):
            raise source.error(
                row.line,
                f"the token is {row.form!r}, but at {row.start}-{row.end} the #Text has "
                f"{found[:200]!r}. Correct the offsets, which count an emoji as two.",
            )
        row.start, row.end = convert(row.start), convert(row.end)
    return text, list(map(convert, starts)), rows


def _row(source: Source, number: int, line: str, n_columns: int) -> _Row:
    match = _ROW.fullmatch(line)
    form, *cells = match[5].split("\t") if match else [""]
    cells = [cell.strip(" ") for cell in cells]
    if not match or len(cells) < n_columns or any(cells[n_columns:]):
        raise source.error(
            number,
            f"a row should have a number such as 1-1, offsets, a token and the header's "
            f"{n_columns} columns, with tabs between them. Export the file again.",
        )
    return _Row(number, match[1], not match[2], int(match[3]), int(match[4]), form, cells)


def _add_spans(annotation: Annotation, layer: _Layer, rows: list[_Row], is_mention: bool) -> None:
    for row in rows:
        for position, value in enumerate(row.stack(layer.column)):
            # Only a span that is stacked, or has several rows, needs a number.
            key = (layer.name, int(value[2])) if value[2] else (layer.name, row.line, position)
            _extend(annotation, key, row, Span(layer.name, [], _label(value), is_mention))
            row.spans.setdefault(layer.name, []).append(key)


def _add_chains(annotation: Annotation, layer: _Layer, rows: list[_Row], source: Source) -> None:
    is_type_first = layer.features[0] == "referenceType"
    labels: dict[tuple[int, int], str] = {}
    for row in rows:
        links = row.stack(layer.column + is_type_first)
        types = row.stack(layer.column + (not is_type_first))
        if len(links) != len(types) or not all(link[4] for link in links):
            raise source.error(
                row.line,
                f"{layer.name} should have a type such as *[1] and a link such as *->1-2 for each "
                "mention, in the header's order. Export the file again.",
            )
        for link, type_ in zip(links, types, strict=True):
            labels[place := (int(link[4]), int(link[5]))] = _label(link) or UNLABELLED
            _extend(annotation, (layer.name, place), row, Span(layer.name, [], _label(type_), True))
    for _, chain in groupby(sorted(labels), key=lambda place: place[0]):
        for a, b in pairwise(chain):
            annotation.links.append(Link((layer.name, a), (layer.name, b), (labels[a],)))


def _relations(layer: _Layer, rows: list[_Row], source: Source) -> Iterator[Link]:
    """A relation stands in its target's row, and names its source's row and both their numbers."""
    *features, (last, _) = enumerate(layer.features, layer.column)
    columns = [column for column, name in features if name.lower() not in REMARKS]
    base, by_address = layer.features[-1], {row.address: row for row in rows}

    def find(row: _Row | None, number: str | None, line: int) -> Hashable:
        keys = row.spans.get(base, []) if row else []
        if number and int(number):
            keys = [key for key in keys if key == (base, int(number))]
        if len(keys) != 1:
            raise source.error(
                line, f"a {layer.name} relation ends at no single {base}. Export the file again."
            )
        return keys[0]

    for row in rows:
        stacks = [row.stack(column) for column in columns]
        for position, end in enumerate(row.stack(last)):
            labels = (_label(stack[position]) for stack in stacks if position < len(stack))
            yield Link(
                find(by_address.get(end[1]), end[2], row.line),
                find(row, end[3], row.line),
                (*filter(None, labels), layer.name),
                implied=False,
            )


def _is_coreference_base(layer: _Layer, layers: list[_Layer]) -> bool:
    above = (other for other in layers if other.kind == "RL" and other.features[-1] == layer.name)
    return any(Selection().meaning([other.name]) == "same" for other in above)


def _extend(annotation: Annotation, key: Hashable, row: _Row, new: Span) -> None:
    fragments = annotation.spans.setdefault(key, new).fragments
    start, end = fragments[0] if fragments else (row.start, row.end)
    fragments[:] = [(min(start, row.start), max(end, row.end))]


def _label(value: re.Match[str]) -> str:
    return "" if value[1] in _NO_LABELS else _unescape(value[1])


def _short(name: str) -> str:
    return name.rpartition(".")[2]


def _unescape(text: str) -> str:
    """Up to version 3.1, any character could be written as Java's `\\u00e9`."""

    def plain(match: re.Match[str]) -> str:
        return chr(int(match[1][1:], 16)) if match[1][1:] else _CONTROLS.get(match[1], match[1])

    return _ESCAPE.sub(plain, text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
