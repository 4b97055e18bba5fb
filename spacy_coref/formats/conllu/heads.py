"""A mention's head according to the dependency tree, for files that do not state it."""

from collections.abc import Iterable, Sequence

from spacy_coref.formats.conllu.sentences import Sentence


class Trees:
    """The dependency trees of one document."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self._parents: dict[int, int | None] = {}
        self._punctuation: set[int] = set()
        for sentence in sentences:
            for row in sentence.rows:
                parent, relation = row.cells[6:8]
                if isinstance(row.node, int) and parent.isdecimal() and relation != "_":
                    is_root = parent == "0"
                    self._parents[row.node] = None if is_root else sentence.start + int(parent) - 1
                    if relation == "punct":
                        self._punctuation.add(row.node)

    def head(self, words: Iterable[int]) -> int | None:
        """The highest of the words, or None if they are not parsed."""
        inside = {word for word in words if word in self._parents}
        tops = [word for word in inside if self._parents[word] not in inside]
        if len(tops) == 1:
            return tops[0]
        return min(tops, key=lambda w: (w in self._punctuation, self._depth(w), w), default=None)

    def _depth(self, word: int) -> int:
        seen = set()  # a broken tree may have a cycle
        ancestor: int | None = word
        while ancestor is not None and ancestor not in seen:
            seen.add(ancestor)
            ancestor = self._parents.get(ancestor)
        return len(seen)
