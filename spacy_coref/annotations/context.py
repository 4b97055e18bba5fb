"""What a Doc says about itself besides its clusters: its speakers and its annotation."""

from dataclasses import asdict, dataclass, fields

from spacy.tokens import Doc, SpanGroup

from spacy_coref.annotations.offsets import locate, stored_spans
from spacy_coref.document import CorefError
from spacy_coref.lang import get_language
from spacy_coref.text.transcripts import find_turns

SPEAKERS_KEY = "speakers"
# An empty group, because its attrs survive a DocBin without user data.
INFO_KEY = "coref_document"
FORMAT_VERSION = 1
_QUESTIONS_KEY = "coref_questions"
_REQUEST_KEY = "coref_requested_scheme"


@dataclass(frozen=True)
class DocInfo:
    """The facts about an annotated Doc. Having them tells "no clusters" from "not annotated"."""

    name: str = ""
    genre: str | None = None
    scheme: str | None = None
    partial: bool = False
    # Whether the scheme marks singletons. An excerpt cannot show it, so the corpus reader says.
    singletons: bool | None = None


def set_info(doc: Doc, info: DocInfo) -> None:
    attrs = {"version": FORMAT_VERSION, **asdict(info)}
    doc.spans[INFO_KEY] = SpanGroup(doc, name=INFO_KEY, attrs=attrs)


def get_info(doc: Doc) -> DocInfo | None:
    if INFO_KEY not in doc.spans:
        return None
    attrs = doc.spans[INFO_KEY].attrs
    if attrs.get("version", FORMAT_VERSION) > FORMAT_VERSION:
        raise CorefError(
            f"Document {attrs.get('name')!r} is stored in format {attrs['version']}, and this "
            f"release reads up to {FORMAT_VERSION}. Upgrade spacy-neural-coref."
        )
    return DocInfo(**{f.name: attrs[f.name] for f in fields(DocInfo) if f.name in attrs})


def get_genre(doc: Doc) -> str | None:
    return (get_info(doc) or DocInfo()).genre


def get_speakers(doc: Doc) -> list[str] | None:
    """Who speaks each token ("" for nobody), or None if the Doc does not say."""
    spans = doc.spans.get(SPEAKERS_KEY)
    if not spans:
        return None
    speakers = [""] * len(doc)
    # Longest first, so that a quotation inside a turn keeps its own speaker.
    for span in sorted(stored_spans(spans), key=lambda span: span.start - span.end):
        start, end = locate(doc, span, SPEAKERS_KEY, expand=True)
        speakers[start:end] = [doc.vocab.strings[span.label]] * (end - start)
    return speakers


def find_speakers(doc: Doc) -> list[str] | None:
    """The Doc's speakers. Without that span group, those of its lines of the form "Name:"."""
    if SPEAKERS_KEY in doc.spans:
        return get_speakers(doc)
    turns = find_turns(doc, get_language(doc.lang_).lexicon)
    speakers = [""] * len(doc)
    for start, end, speaker in turns:
        speakers[start:end] = [speaker] * (end - start)
    return speakers if turns else None


def request_scheme(doc: Doc, scheme: str) -> None:
    """Have this Doc resolved under its own scheme, so that one dev set can mix several."""
    doc.user_data[_REQUEST_KEY] = scheme


def get_requested_scheme(doc: Doc) -> str | None:
    return doc.user_data.get(_REQUEST_KEY)


def set_questions(doc: Doc, questions: list[tuple[str, list[tuple[int, int]]]]) -> None:
    """Questions about the Doc, each with the characters of its answers."""
    doc.user_data[_QUESTIONS_KEY] = questions


def get_questions(doc: Doc) -> list[tuple[str, list[tuple[int, int]]]]:
    return doc.user_data.get(_QUESTIONS_KEY, [])


def get_given_mentions(doc: Doc, key: str) -> list[tuple[int, int]]:
    """The distinct spans under a user's key, without whitespace at either end."""
    if key not in doc.spans:
        raise CorefError(
            f"mentions_key is {key!r}, but the Doc has no such span group. Set "
            f"doc.spans[{key!r}] before this component runs, to an empty list if need be."
        )
    spans = (doc[slice(*locate(doc, span, key))] for span in stored_spans(doc.spans[key]))
    words = ([token.i for token in span if not token.is_space] for span in spans)
    return sorted({(own[0], own[-1] + 1) for own in words if own})
