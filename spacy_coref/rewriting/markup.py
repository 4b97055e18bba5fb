"""Edits to the prose of Markdown or HTML, carried over to the source."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from spacy.tokens import Doc

from spacy_coref.annotations.prose_clusters import ProseIndex
from spacy_coref.formats.markup import HTML
from spacy_coref.formats.markup.escaping import escape_html, escape_markdown, link_labels
from spacy_coref.lang.grammar import Change
from spacy_coref.rewriting.edits import Proposal


def carry_over(doc: Doc, view: ProseIndex, proposals: Iterable[Proposal]) -> Iterator[Proposal]:
    """Those of the proposals that leave all markup and all links as they are."""
    if "source" not in view.index.memo:
        view.index.memo["source"] = _Source(doc, view)
    source = view.index.memo["source"]
    for proposal in proposals:
        changes = [source.change(change) for change in proposal.changes]
        if all(changes):
            yield proposal._replace(
                changes=changes,
                cluster=source.numbers.get(proposal.cluster),
                sources=tuple(source.range(*mention) for mention in proposal.sources),
            )


class _Source:
    def __init__(self, doc: Doc, view: ProseIndex) -> None:
        self._prose, self._text = view.prose, doc.text
        self.numbers = dict(enumerate(view.numbers))
        self._tokens = [(token.idx, token.idx + len(token)) for token in doc]
        self._word_starts = [word.idx for word in view.prose.doc]
        self._link_labels = link_labels(self._text)
        self._is_ascii = self._text.isascii()

    def _words(self, start: int, end: int) -> tuple[int, int]:
        return bisect_right(self._word_starts, start) - 1, bisect_right(self._word_starts, end - 1)

    def range(self, start: int, end: int) -> tuple[int, int]:
        """The source of the words that have these characters of the prose."""
        first, last = self._prose.to_source(*self._words(start, end))
        return self._tokens[first][0], self._tokens[last - 1][1]

    def change(self, change: Change) -> Change | None:
        prose, info = self._prose, self._prose.info
        words = prose.doc[slice(*self._words(change.start, change.end))]
        start, end = self.range(change.start, change.end)
        has_markup = any(prose.labels[slice(*prose.to_source(words.start, words.end))])
        # A name with code in it has only a stand-in for that code.
        if has_markup or "`" in change.text or _within(info.fixed, start):
            return None
        # Whole words are written anew, as a part of one may be a reference such as `&#39;`.
        before = words.text[: change.start - words.start_char]
        text = before + change.text + words.text[change.end - words.start_char :]
        if info.format == HTML or _within(info.html_blocks, start):
            # The page may declare any encoding, and ASCII is the same in all.
            text = escape_html(text, as_ascii=self._is_ascii)
        elif info.format:
            text = escape_markdown(text, self._text[end : end + 1], self._link_labels)
        return Change(start, end, text)


def _within(ranges: Sequence[Sequence[int]], offset: int) -> bool:
    """The ranges are in order, and disjoint."""
    n_before = bisect_right(ranges, offset, key=lambda own: own[0])
    return n_before > 0 and offset < ranges[n_before - 1][1]
