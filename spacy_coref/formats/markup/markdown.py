"""CommonMark with GitHub's extensions, through pulldown-cmark, which gives every offset."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyromark
from pyromark import Options

from spacy_coref.formats.markup.html import END_OF_BLOCK, mark_html
from spacy_coref.formats.markup.roles import Role, Roles
from spacy_coref.text.lexicon import word_set

_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_GFM
    | Options.ENABLE_WIKILINKS
)
# The parser's own option would also hide a paragraph between two rules, anywhere in the text.
_FRONT_MATTER = re.compile(
    r"\ufeff?(?:(---|\+\+\+)[ \t]*\r?\n(?=\S).*?\n(?:\1|\.\.\.)[ \t]*(?=\r?\n|\Z))?", re.DOTALL
)
_INLINE = word_set("Emphasis Strong Strikethrough Link Image")
_OPAQUE = {"CodeBlock": Role.BLOCK, "Image": Role.INLINE}
# The links whose text is also their target.
_OWN_TARGET = ("Shortcut", "Collapsed", {"WikiLink": {"has_pothole": False}})

Range = tuple[int, int]


def mark_markdown(source: str, roles: Roles) -> tuple[list[Range], list[Range]]:
    """Returns the prose that links depend on, and the blocks of HTML."""
    roles.mark(0, len(source), Role.INLINE)
    fixed: list[Range] = []
    html_blocks: list[Range] = []
    html = [" "] * len(source)
    opaque: tuple[str, int, int] | None = None
    for event, tag, details, start, end in _events(source):
        if opaque:
            opaque = None if (event, (tag, start, end)) == ("End", opaque) else opaque
        elif event in ("Text", "SoftBreak"):
            roles.mark(start, end, Role.PROSE)
        elif event in ("Html", "InlineHtml"):
            roles.mark(start, end, Role.PROSE)
            html[start:end] = source[start:end]
        elif event in ("Code", "HardBreak", "Rule"):
            role = {"Code": Role.CODE, "HardBreak": Role.LINE, "Rule": Role.BLOCK}[event]
            roles.mark(start, end, role)
        elif event == "Start":
            link = details["link_type"] if tag == "Link" else None
            if tag in _OPAQUE or link in ("Autolink", "Email"):
                roles.mark(start, end, _OPAQUE.get(tag, Role.CODE))
                opaque = tag, start, end
            elif tag == "Heading" or link in _OWN_TARGET:
                if not fixed or fixed[-1][1] <= start:  # a heading may hold a link
                    fixed.append((start, end))
            elif tag == "HtmlBlock":
                html_blocks.append((start, end))
            if tag not in _INLINE and start:
                roles.mark(start - 1, start, Role.BLOCK)
        elif event == "End" and tag not in _INLINE and source[end - 1] in "\r\n":
            roles.mark(end - 1, end, Role.BLOCK)
            html[end - 1] = html[end - 1] if tag == "HtmlBlock" else END_OF_BLOCK
    mark_html("".join(html), roles)
    return fixed, html_blocks


def _events(source: str) -> Iterator[tuple[str, str, Any, int, int]]:
    """Each event's name, its element's name and details, and its characters."""
    # The parser takes no lone carriage return for the end of a line.
    text = re.sub("\r(?!\n)", "\n", source)
    text = _FRONT_MATTER.sub(lambda found: "\n" * len(found[0]), text, count=1)
    # It counts bytes. Every byte but a continuation starts a character.
    starts = np.frombuffer(text.encode(), np.uint8) >> 6 != 2
    characters = np.concatenate([[0], np.cumsum(starts)])
    for event, place in pyromark.events_with_range(text, options=_OPTIONS):
        name, content = _split(event)
        tag, details = _split(content) if name in ("Start", "End") else ("", None)
        yield name, tag, details, int(characters[place["start"]]), int(characters[place["end"]])


def _split(value: Any) -> tuple[str, Any]:
    return (value, None) if isinstance(value, str) else next(iter(value.items()))
