"""Markdown and HTML: which characters of a source are prose. The parsers are imported on use."""

from pathlib import PurePath

from spacy_coref.document import CorefError

MARKDOWN, HTML, NONE = "markdown", "html", "none"
SUFFIXES = {".md": MARKDOWN, ".markdown": MARKDOWN, ".html": HTML, ".htm": HTML, ".xhtml": HTML}


def markup_in_name(name: PurePath | str) -> str:
    return SUFFIXES.get(PurePath(name).suffix.lower(), NONE)


def check_markup(markup: str) -> None:
    if markup not in (MARKDOWN, HTML, NONE):
        raise CorefError(f"There is no markup {markup!r}. Choose from markdown, html, none.")
