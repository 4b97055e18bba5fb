"""Between text and the way that Markdown and HTML write it."""

import html
import re
from html.entities import html5

REFERENCE = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|([A-Za-z][A-Za-z0-9]{1,31}));")
_LINK_LABEL = re.compile(r"\[([^\[\]]+)\]:")
_BRACKETS = re.compile(r"\[([^\[\]]*)\]|[\[\]]")
_SPECIAL = re.compile(
    r"""
    [\\`*<|~] | (?<![^\W_])_ | _(?![^\W_]) | &(?=\#?\w+;)
    | ^(?:>|[#+-](?=[\s#]))  # these would start a block
    """,
    re.VERBOSE,
)
_LIST_NUMBER = re.compile(r"^(\d+)([.)](?:\s|$))")


def decode(text: str) -> str:
    """With its character references, such as `&amp;`, written out."""

    def write_out(found: re.Match[str]) -> str:
        is_known = not found[1] or f"{found[1]};" in html5
        return (is_known and html.unescape(found[0])) or found[0]

    return REFERENCE.sub(write_out, text) if "&" in text else text


def escape_html(text: str, *, as_ascii: bool) -> str:
    text = html.escape(text, quote=False)
    return text.encode("ascii", "xmlcharrefreplace").decode() if as_ascii else text


def link_labels(source: str) -> frozenset[str]:
    """The texts that a Markdown source would turn into links, if they stood in brackets."""
    return frozenset(map(_label, _LINK_LABEL.findall(source)))


def escape_markdown(text: str, following: str, labels: frozenset[str]) -> str:
    """With a backslash only where one is needed, so that "AT&T" and "[Ines]" stay readable.

    following: the character that will come next
    """
    text = _LIST_NUMBER.sub(r"\1\\\2", _SPECIAL.sub(r"\\\g<0>", text))

    def escape(found: re.Match[str]) -> str:
        after = text[found.end() : found.end() + 1] or following
        is_plain = found[1] and found[1][0] not in "^ " and _label(found[1]) not in labels
        if is_plain and after not in ("(", "[", "]") and (found.start() or after != ":"):
            return found[0]
        return re.sub(r"[\[\]]", r"\\\g<0>", found[0])

    text = _BRACKETS.sub(escape, text)
    # An exclamation mark would turn the link after it into an image.
    return f"{text[:-1]}\\!" if text.endswith("!") and following == "[" else text


def _label(text: str) -> str:
    return " ".join(text.casefold().split())
