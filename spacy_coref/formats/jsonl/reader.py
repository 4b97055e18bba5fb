"""Documents from a JSON lines file."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, compress

from spacy_coref.document import Document, Mention
from spacy_coref.formats.characters import CharacterMention, document_from_text
from spacy_coref.formats.conll.reader import genre_in_name
from spacy_coref.formats.grouping import group_mentions
from spacy_coref.formats.jsonl.records import Record, read_records
from spacy_coref.formats.source import Source

_NAME_KEYS = ("doc_key", "doc_id", "id", "name")


def read_jsonl(source: Source) -> Iterator[Document]:
    for record in read_records(source):
        name = name_of(record.values)
        genre = record.values.get("genre", genre_in_name(name))
        yield replace(
            _from_tokens(record) if record.counts_tokens() else _from_text(record),
            name=name,
            genre=None if genre is None else str(genre),
            scheme=record.get("scheme", str),
            partial=record.get("partial", bool) or False,
        )


def name_of(values: Mapping[str, object]) -> str:
    return str(next((values[key] for key in _NAME_KEYS if values.get(key) is not None), ""))


def _from_text(record: Record) -> Document:
    mentions = [
        CharacterMention(str(number), [(start, end)])
        for number, cluster in enumerate(record.clusters)
        for start, end in cluster
    ]
    return document_from_text("", record.values["text"], mentions, _parts(record))


def _from_tokens(record: Record) -> Document:
    tokens = record.tokens or []
    # spaCy's tokens, for one, may be whitespace.
    is_word = [bool(token.strip()) for token in tokens]
    words = tuple(compress(tokens, is_word))
    words_before = list(accumulate(is_word, initial=0))
    mentions = (
        (str(number), Mention(words_before[start], words_before[end + 1]))
        for number, cluster in enumerate(record.clusters)
        for start, end in cluster
    )
    sentence_starts = None
    if (sentences := record.values.get("sentences")) is not None:
        starts = {words_before[start] for start in accumulate(map(len, sentences), initial=0)}
        sentence_starts = tuple(sorted(starts - {len(words)}))
    speakers = tuple(compress(_speakers(record, len(tokens)), is_word))
    spaces = _spaces(record, words)
    return Document(
        name="",
        words=words,
        clusters=group_mentions(mentions, _parts(record)),
        spaces=tuple(spaces[1:]) if spaces else None,
        sentence_starts=sentence_starts,
        speakers=speakers if any(speakers) else None,
        leading_space=spaces[0] if spaces else "",
    )


def _speakers(record: Record, n_tokens: int) -> list[str]:
    values = record.values.get("speakers") or []
    groups = values if isinstance(values, list) else [values]
    speakers = [s for group in groups for s in (group if isinstance(group, list) else [group])]
    if speakers and len(speakers) != n_tokens:
        raise record.error(
            f"the record has {len(speakers)} speakers for {n_tokens} tokens. Give each token one."
        )
    return ["" if speaker in (None, "-", "_") else str(speaker) for speaker in speakers]


def _spaces(record: Record, words: Sequence[str]) -> list[str] | None:
    """The whitespace before the first word and after each word, if the record shows it."""
    spaces = record.values.get("spaces")
    if spaces is None:
        return _spaces_in_text(record.get("text", str) or "", words)
    if _are_flags(spaces):  # as spaCy has them
        spaces = [" " * flag for flag in spaces]
    else:
        spaces = record.get("spaces", str, depth=1)
    leading = record.get("leading_space", str) or ""
    tokens = record.tokens or []
    if len(spaces) != len(tokens) or "".join([leading, *spaces]).strip():
        raise record.error(
            f'"spaces" should be the whitespace after each of the {len(tokens)} tokens.'
        )
    folded = [leading]
    for token, space in zip(tokens, spaces, strict=True):
        if token.strip():
            folded.append(space)
        else:
            folded[-1] += token + space
    return folded


def _are_flags(values: object) -> bool:
    return isinstance(values, list) and all(isinstance(value, bool) for value in values)


def _spaces_in_text(text: str, words: Sequence[str]) -> list[str] | None:
    spaces = []
    end = 0
    for word in words:
        if (start := text.find(word, end)) < 0:
            return None
        spaces.append(text[end:start])
        end = start + len(word)
    spaces.append(text[end:])
    return None if "".join(spaces).strip() else spaces


def _parts(record: Record) -> dict[str, list[str]]:
    parts = record.get("split_antecedents", int, depth=2) or []
    clusters = record.clusters
    positions = (position for cluster_parts in parts for position in cluster_parts)
    if parts and (
        len(parts) != len(clusters)
        or not all(0 <= p < len(clusters) and clusters[p] for p in positions)
    ):
        raise record.error(
            '"split_antecedents" should have a list for each cluster, of positions in "clusters".'
        )
    return {str(number): list(map(str, positions)) for number, positions in enumerate(parts)}
