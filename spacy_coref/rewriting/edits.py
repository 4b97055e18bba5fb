"""A rewritten text, and the way between its offsets and those of its source."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from operator import attrgetter
from typing import Any, NamedTuple, overload

from spacy_coref.document import CorefError
from spacy_coref.lang.grammar import Change


@dataclass(frozen=True)
class Edit:
    """`original`, at `start:end` in the Doc, became `replacement`, at `new_start:new_end`."""

    start: int
    end: int
    original: str
    new_start: int
    new_end: int
    replacement: str
    cluster: int | None  # position in the view's clusters. A speaker or a term may have none
    probability: float = 1.0  # that the replacement names the right entity
    sources: tuple[tuple[int, int], ...] = ()  # the mentions that the name is from, in the Doc


class Proposal(NamedTuple):
    """The changes that one mention needs, with what their edits will say of them."""

    changes: list[Change]
    cluster: int | None
    probability: float
    sources: tuple[tuple[int, int], ...]


_Side = Callable[[Edit], tuple[int, int]]
_OLD: _Side = attrgetter("start", "end")
_NEW: _Side = attrgetter("new_start", "new_end")


@dataclass(frozen=True)
class Resolution:
    """The new text for `start:end` of the Doc's text, and its edits, in order and disjoint."""

    text: str
    edits: tuple[Edit, ...]
    start: int
    end: int

    @overload
    def to_source(self, start: int) -> int: ...
    @overload
    def to_source(self, start: int, end: int) -> tuple[int, int]: ...
    def to_source(self, start: int, end: int | None = None) -> int | tuple[int, int]:
        """Where an offset or a range of `text` is in the Doc's text. A range takes edits whole."""
        _check(start, end, 0, len(self.text), "the rewritten text")
        return self._map(start, end, _NEW, _OLD, self.start)

    @overload
    def to_resolved(self, start: int) -> int: ...
    @overload
    def to_resolved(self, start: int, end: int) -> tuple[int, int]: ...
    def to_resolved(self, start: int, end: int | None = None) -> int | tuple[int, int]:
        """Where an offset or a range of the Doc's text is in `text`. A range takes edits whole."""
        _check(start, end, self.start, self.end, "the source that was rewritten")
        return self._map(start, end, _OLD, _NEW, -self.start)

    def to_json(self) -> dict[str, Any]:
        edits = [asdict(edit) | {"sources": [*map(list, edit.sources)]} for edit in self.edits]
        return {"text": self.text, "edits": edits, "start": self.start, "end": self.end}

    def __str__(self) -> str:
        return self.text

    def _map(
        self, start: int, end: int | None, here: _Side, there: _Side, shift: int
    ) -> int | tuple[int, int]:
        def move(offset: int, *, is_end: bool) -> int:
            search = bisect_left if is_end else bisect_right
            n_before = search(self.edits, offset, key=lambda edit: here(edit)[0])
            if not n_before:
                return offset + shift
            edit = self.edits[n_before - 1]
            past = offset - here(edit)[1]
            return there(edit)[1] + past if past >= 0 else there(edit)[is_end]

        first = move(start, is_end=False)
        return first if end is None else (first, move(end, is_end=end > start))


def _check(start: int, end: int | None, low: int, high: int, name: str) -> None:
    if not low <= start <= (start if end is None else end) <= high:
        given = start if end is None else f"{start}:{end}"
        raise CorefError(f"{given} is not within {name}. Give character offsets in {low}:{high}.")


def apply_changes(source: str, offset: int, proposals: Iterable[Proposal]) -> Resolution:
    """Rewrite `source`, which starts at `offset` in the Doc. The proposals are in text order."""
    pieces, edits, done, length = [], [], 0, 0
    for changes, cluster, probability, sources in proposals:
        for start, end, text in changes:
            # A verb outside the source belongs to another chunk.
            if start - offset < done or end - offset > len(source):
                continue
            kept, original = source[done : start - offset], source[start - offset : end - offset]
            length += len(kept)
            new = length, length + len(text)
            edits.append(Edit(start, end, original, *new, text, cluster, probability, sources))
            pieces += [kept, text]
            length += len(text)
            done = end - offset
    pieces.append(source[done:])
    return Resolution("".join(pieces), tuple(edits), offset, offset + len(source))
