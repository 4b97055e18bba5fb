"""`doc.spans["markup"]`: the tokens that are no prose. A span's label says what it stands for."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, fields

from spacy.tokens import Doc, Span, SpanGroup

from spacy_coref.annotations.offsets import locate, stored_spans
from spacy_coref.document import CorefError

MARKUP_KEY = "markup"
FORMAT_VERSION = 1
# Any other label, or none, is read as INLINE. IN_WORD has a part of one word on each side.
INLINE, IN_WORD, LINE, BLOCK, CODE = "inline", "in_word", "line", "block", "code"


@dataclass(frozen=True)
class MarkupInfo:
    """What an edit has to know of the source. Ranges count characters, and are in order."""

    format: str | None = None  # None for spans that were set by hand
    fixed: Sequence[Sequence[int]] = ()  # prose that must stay, as links depend on it
    html_blocks: Sequence[Sequence[int]] = ()  # within Markdown


def set_markup(doc: Doc, spans: Iterable[Span], info: MarkupInfo) -> None:
    attrs = {"version": FORMAT_VERSION, **asdict(info)}
    doc.spans[MARKUP_KEY] = SpanGroup(doc, name=MARKUP_KEY, spans=list(spans), attrs=attrs)


def get_markup_info(doc: Doc) -> MarkupInfo | None:
    """None for a Doc of plain text."""
    if MARKUP_KEY not in doc.spans:
        return None
    attrs = doc.spans[MARKUP_KEY].attrs
    if attrs.get("version", FORMAT_VERSION) > FORMAT_VERSION:
        raise CorefError(
            f"The Doc's markup is stored in format {attrs['version']}, and this release reads up "
            f"to {FORMAT_VERSION}. Upgrade spacy-neural-coref."
        )
    return MarkupInfo(**{f.name: attrs[f.name] for f in fields(MarkupInfo) if f.name in attrs})


def get_markup_labels(doc: Doc) -> list[str]:
    """For each token, the label of its markup. Empty for prose."""
    labels = [""] * len(doc)
    for span in stored_spans(doc.spans[MARKUP_KEY]):
        start, end = locate(doc, span, MARKUP_KEY, expand=True)
        labels[start:end] = [doc.vocab.strings[span.label] or INLINE] * (end - start)
    return labels
