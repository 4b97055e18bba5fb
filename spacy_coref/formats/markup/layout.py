"""Where a source's markup is, and the prose that is left without it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from spacy_coref.formats.markup import HTML
from spacy_coref.formats.markup.escaping import REFERENCE, decode
from spacy_coref.formats.markup.html import mark_html
from spacy_coref.formats.markup.markdown import Range, mark_markdown
from spacy_coref.formats.markup.roles import Role, Roles

# Code that no parser marks. In the text that this is matched against, inline markup is NUL.
_BARE_CODE = re.compile(
    r"""
    \b(?:[a-z]{2,12}://|www\.) \S* [^\s\0.,;:!?)\]'"’”]
    | (?<![\w.+-]) [\w.+-]++ @ [\w-]++ (?:\.[\w-]++)+
    | \{\{ [^{}]* \}\} | \{% [^{}]* %\}  # a template's tags
    | \$\$ [^$]{1,2000} \$\$ | (?<![\w$]) \$ (?![\s\d]) [^$\n]{1,200} (?<!\s) \$ (?!\w)  # TeX
    """,
    re.VERBOSE,
)
_MASKS = np.array([*map(ord, " \0\n\n\0")], "<u4")  # by role
_RUN = re.compile(rb"\x04+|[\x01-\x03]+")
_STAND_INS = {Role.INLINE: "", Role.LINE: "\n", Role.BLOCK: "\n\n", Role.CODE: "code"}


@dataclass(frozen=True)
class Layout:
    source: str
    markup: Sequence[tuple[int, int, Role]]  # in order, and disjoint
    fixed: Sequence[Range]  # prose that a link depends on, such as a Markdown heading
    html_blocks: Sequence[Range]  # within Markdown

    def prose(self) -> tuple[str, NDArray[np.int64]]:
        """The text as a reader sees it, and for each character its range in the source.

        returns: the text, and (n_characters, 2)
        """
        pieces, origins, done = [], [], 0
        for start, end, text in self._replacements():
            pieces += [self.source[done:start], text]
            origins += [
                np.arange(done, start)[:, None] + (0, 1),
                np.full((len(text), 2), (start, end)),
            ]
            done = end
        return "".join(pieces), np.concatenate(origins)

    def _replacements(self) -> Iterator[tuple[int, int, str]]:
        done, length = 0, len(self.source)
        for start, end, role in [*self.markup, (length, length, Role.INLINE)]:
            for found in REFERENCE.finditer(self.source, done, start):
                if (text := decode(found[0])) != found[0]:
                    yield *found.span(), text
            yield start, end, _STAND_INS[role]
            done = end


def read_layout(source: str, markup: str) -> Layout:
    roles = Roles(len(source))
    fixed: list[Range] = []
    html_blocks: list[Range] = []
    if markup == HTML:
        mark_html(source, roles)
    else:
        fixed, html_blocks = mark_markdown(source, roles)
    for found in _BARE_CODE.finditer(_masked(source, roles)):
        roles.mark(*found.span(), Role.CODE)
    return Layout(source, list(_runs(source, roles)), fixed, html_blocks)


def _masked(source: str, roles: Roles) -> str:
    characters, own = np.frombuffer(source.encode("utf-32-le"), "<u4"), np.array(roles)
    return np.where(own, _MASKS[own], characters).astype("<u4").tobytes().decode("utf-32-le")


def _runs(source: str, roles: Roles) -> Iterator[tuple[int, int, Role]]:
    """Whitespace is left to the prose, unless nothing else shows that a paragraph ends there."""
    for run in _RUN.finditer(roles):
        (start, end), role = run.span(), Role(max(run[0]))
        text = source[start:end]
        if content := text.strip():
            # Inside a line, the spaces of markup are not seen.
            if role is not Role.INLINE:
                start += text.index(content[0])
                end = start + len(content)
            yield start, end, role
        elif role is Role.BLOCK and text.count("\n") < 2 and start and end < len(source):
            yield start, end, role
