"""HTML, through the standard library's parser."""

import re
from html.parser import HTMLParser
from typing import Any

from spacy_coref.formats.markup.roles import Role, Roles
from spacy_coref.text.lexicon import word_set

_BLOCKS = word_set(
    "address article aside blockquote body button caption center dd details dialog div dl dt "
    "fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hgroup hr html legend li "
    "main menu nav ol option p section summary table tbody td tfoot th thead title tr ul"
)
# The elements whose content is no prose. That of a form's field is a value which it sends.
_OPAQUE = (
    dict.fromkeys(word_set("script style template svg iframe"), Role.INLINE)
    | dict.fromkeys(word_set("pre textarea xmp select datalist"), Role.BLOCK)
    | dict.fromkeys(word_set("code kbd samp var tt math"), Role.CODE)
)
# A superscript that is a link or is in brackets is a footnote's mark, and no part of its word.
_FOOTNOTE = re.compile(r"<sup[^<>]*>\s*(<a\s|\[)", re.IGNORECASE)
_SCRIPT = re.compile("<(/?)script", re.IGNORECASE)
# Stands in the text where a Markdown paragraph ends.
END_OF_BLOCK = "\x1e"


def mark_html(source: str, roles: Roles) -> None:
    """Mark the tags, comments and code. The roles of the text between them stay as they are."""
    parser = _Parser(source, roles)
    # The added tag brings out any last text. `close` takes quadratic time over unfinished tags.
    parser.feed(source + "<x>")
    # As in a browser, a tag, a comment or a script that never ends takes the rest.
    parser.begin(Role.INLINE)
    roles.mark(parser.start, len(source), parser.role)


class _Parser(HTMLParser):
    """It is told only where a piece starts, so it marks each piece when the next one comes."""

    def __init__(self, source: str, roles: Roles) -> None:
        super().__init__()
        self._source, self._roles = source, roles
        self._line_starts = [0, *(found.end() for found in re.finditer("\n", source))]
        self.start, self.role = 0, Role.PROSE
        self._opaque, self._depth = "", 0  # the outermost such element that is open
        self._after_br = False

    def _position(self) -> int:
        line, column = self.getpos()
        return min(self._line_starts[line - 1] + column, len(self._source))

    def begin(self, role: Role) -> None:
        if not self._depth:
            if self.role:
                self._roles.mark(self.start, self._position(), self.role)
            self.start, self.role = self._position(), role

    def _tag(self, tag: str) -> None:
        if tag in _BLOCKS and self.role is Role.CODE:  # its end tag was forgotten
            self._depth = 0
        is_block = tag in _BLOCKS or (tag == "br" and self._after_br)
        self.begin(Role.BLOCK if is_block else Role.LINE if tag == "br" else Role.INLINE)
        self._after_br = tag == "br"

    def handle_starttag(self, tag: str, attrs: Any) -> None:
        self._tag(tag)
        if self._depth:
            self._depth += tag == self._opaque
        elif tag in _OPAQUE or (tag == "sup" and _FOOTNOTE.match(self._source, self.start)):
            self._opaque, self._depth, self.role = tag, 1, _OPAQUE.get(tag, Role.INLINE)

    def handle_endtag(self, tag: str) -> None:
        self._tag(tag)
        if self._depth:
            self._depth -= tag == self._opaque

    def handle_startendtag(self, tag: str, attrs: Any) -> None:
        # Only XHTML ends a script here. In HTML it runs on to its end tag.
        following = tag == "script" and _SCRIPT.search(self._source, self._position() + 1)
        if following and following[1]:
            self.handle_starttag(tag, attrs)
            self.set_cdata_mode(tag)
        else:
            self._tag(tag)

    def handle_data(self, data: str) -> None:
        if self.role is Role.CODE and self._depth and END_OF_BLOCK in data:
            end = self._source.index(END_OF_BLOCK, self._position())
            self._roles.mark(self.start, end, Role.CODE)
            self._depth, self.role = 0, Role.PROSE
        self.begin(Role.PROSE)
        self._after_br &= data.isspace()

    def handle_comment(self, data: str) -> None:
        self.begin(Role.INLINE)

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]

    def parse_marked_section(self, i: int, report: Any = True) -> int:
        """In HTML, `<![` starts a comment. Older Pythons raise on most of those."""
        return self.parse_bogus_comment(i)
