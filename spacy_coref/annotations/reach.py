"""The gold mentions that a model cannot find in a document's text, however well it is trained."""

from collections.abc import Callable
from itertools import accumulate

from spacy.tokens import Doc

from spacy_coref.document import Document
from spacy_coref.formats.spacing import spaces_of, text_of, word_offsets
from spacy_coref.formats.summary import describe

REASONS = ("not_a_span", "not_on_token_boundaries", "over_the_span_limit", "across_a_break")


def out_of_reach(
    document: Document, tokenizer: Callable[[str], Doc], max_span_width: int
) -> dict[str, list[str]]:
    """A description of each such mention, under the first of the `REASONS` that applies."""
    tokens = [token for token in tokenizer(text_of(document)) if not token.is_space]
    starts = {token.idx: index for index, token in enumerate(tokens)}
    ends = {token.idx + len(token): index + 1 for index, token in enumerate(tokens)}
    offsets = word_offsets(document)
    segments = _segments(document)
    found: dict[str, list[str]] = {reason: [] for reason in REASONS}
    for mention in sorted(mention for cluster in document.clusters for mention in cluster.mentions):
        first, last = mention.start, mention.end - 1
        if not mention.is_span:
            reason = "not_a_span"
        elif offsets[first][0] not in starts or offsets[last][1] not in ends:
            reason = "not_on_token_boundaries"
        elif ends[offsets[last][1]] - starts[offsets[first][0]] > max_span_width:
            reason = "over_the_span_limit"
        elif segments[first] != segments[last]:
            reason = "across_a_break"
        else:
            continue
        found[reason].append(describe(mention, document))
    return found


def _segments(document: Document) -> list[int]:
    """For each word, how many marked sentence starts and blank lines lead up to it."""
    starts = set(document.sentence_starts or ())
    spaces = enumerate(("", *spaces_of(document)))
    return list(accumulate(int(word in starts or space.count("\n") > 1) for word, space in spaces))
