"""Each key document with its response, after checking that both are about the same text."""

import warnings
from collections import Counter
from collections.abc import Iterable, Sequence

from spacy_coref.document import CorefError, Document
from spacy_coref.metrics.tokenization import can_move, on_words_of

Pair = tuple[Document, Document]


def pair_documents(
    keys: Iterable[Document],
    responses: Iterable[Document],
    *,
    key_name: str = "the key",
    response_name: str = "the response",
) -> list[Pair]:
    """Pairs by name, in the key's order. The two names are for messages."""
    by_name = index_by_name(keys, key_name), index_by_name(responses, response_name)
    _check_same_names(*by_name, key_name, response_name)
    pairs = [(key, _on_same_words(key, by_name[1][name])) for name, key in by_name[0].items()]
    _check_words(pairs, key_name, response_name)
    warn_of_repeats([key for key, _ in pairs], key_name)
    warn_of_repeats([response for _, response in pairs], response_name)
    return pairs


def index_by_name(documents: Iterable[Document], source: str) -> dict[str, Document]:
    by_name = {}
    for document in documents:
        if document.name in by_name:
            raise CorefError(
                f"Two documents in {source} are named {document.name!r}. "
                "Scores go by name, so give each its own name or part number."
            )
        by_name[document.name] = document
    if not by_name:
        raise CorefError(f"There are no documents in {source}. Give an annotated corpus.")
    return by_name


def warn_of_repeats(documents: Sequence[Document], source: str) -> None:
    repeats = [
        (document, mention)
        for document in documents
        for mention, n in Counter(m for c in document.clusters for m in c.mentions).items()
        if n > 1
    ]
    if repeats:
        document, mention = repeats[0]
        text = " ".join(document.words[mention.start : mention.end])
        warnings.warn(
            f"{len(repeats)} mention(s) in {source} are marked more than once, such as {text!r} at "
            f"token {mention.start + 1} of {document.name!r}. Each counts once, in the entity "
            "that starts first.",
            stacklevel=2,
        )


def _check_same_names(
    keys: dict[str, Document], responses: dict[str, Document], key_name: str, response_name: str
) -> None:
    missing = next((name for name in keys if name not in responses), None)
    extra = next((name for name in responses if name not in keys), None)
    differences = []
    if missing is not None:
        differences.append(f"Document {missing!r} is in {key_name} but not in {response_name}.")
    if extra is not None:
        differences.append(f"Document {extra!r} is in {response_name} but not in {key_name}.")
    if differences:
        raise CorefError(
            f"{' '.join(differences)} Both need the same documents, even those without mentions."
        )


def _on_same_words(key: Document, response: Document) -> Document:
    """Formats with character offsets have no tokens but those that their mentions cut out."""
    has_text = key.spaces is not None and response.spaces is not None
    is_bare = not (key.tokenized and response.tokenized)
    if (has_text or is_bare) and key.words != response.words and can_move(response, key):
        return on_words_of(key, response)
    return response


def _check_words(pairs: Sequence[Pair], key_name: str, response_name: str) -> None:
    differing = [(key, response) for key, response in pairs if key.words != response.words]
    for key, response in differing:
        if len(key.words) != len(response.words):
            raise CorefError(
                f"Document {key.name!r} has {len(key.words)} tokens in {key_name} and "
                f"{len(response.words)} in {response_name}. They first differ at "
                f"{_first_difference(key, response)}. Predict on the key's own tokens."
            )
    if differing:
        key, response = differing[0]
        warnings.warn(
            f"The words of {len(differing)} document(s) differ between {key_name} and "
            f"{response_name}, first in {key.name!r} at {_first_difference(key, response)}. "
            "Mentions are compared by position.",
            stacklevel=3,
        )


def _first_difference(key: Document, response: Document) -> str:
    sides = ([*map(repr, document.words), "the end"] for document in (key, response))
    return next(
        f"token {number}: {ours} against {theirs}"
        for number, (ours, theirs) in enumerate(zip(*sides, strict=False), 1)
        if ours != theirs
    )
