"""A Doc's wordpieces, and which of them belong to each word."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_coref.models.encoder.words import Words


@dataclass(frozen=True)
class Wordpieces:
    ids: list[int]
    # Each (n_words,). Two words can share a piece, and a word can have none.
    starts: NDArray[np.int64]
    ends: NDArray[np.int64]

    @classmethod
    def from_words(
        cls, words: Words, tokenizer: Any, speakers: Sequence[str] | None = None
    ) -> "Wordpieces":
        text, word_starts, word_ends = words.join(speakers)
        encoding = _plain(tokenizer).encode(text, add_special_tokens=False)
        piece_starts, piece_ends = np.array(encoding.offsets, dtype=np.int64).reshape(-1, 2).T
        starts = piece_ends.searchsorted(word_starts, side="right")
        return cls(encoding.ids, starts, np.maximum(starts, piece_starts.searchsorted(word_ends)))


def special_pieces(tokenizer: Any) -> tuple[list[int], list[int]]:
    """The ids that go before and after a window."""
    encoding = _plain(tokenizer).encode("a")
    ordinary = [i for i, special in enumerate(encoding.special_tokens_mask) if not special]
    return encoding.ids[: ordinary[0]], encoding.ids[ordinary[-1] + 1 :]


def pair_pieces(tokenizer: Any) -> tuple[list[int], list[int], list[int]]:
    """The ids that go before, between and after two texts."""
    encoding = _plain(tokenizer).encode("a", "a")
    first, second = (
        [i for i, owner in enumerate(encoding.sequence_ids) if owner == text] for text in (0, 1)
    )
    ids = encoding.ids
    return ids[: first[0]], ids[first[-1] + 1 : second[0]], ids[second[-1] + 1 :]


def plain_pieces(text: str, tokenizer: Any) -> list[int]:
    return _plain(tokenizer).encode(" ".join(["", *text.split()]), add_special_tokens=False).ids


def _plain(tokenizer: Any) -> Any:
    """The tokenizer's back end, set to cut nothing and to read "</s>" in a text as text."""
    backend = tokenizer.backend_tokenizer
    # Changed only when it must be: threads may share a back end that none of them changes.
    if backend.truncation or backend.padding or not backend.encode_special_tokens:
        backend.no_truncation()
        backend.no_padding()
        backend.encode_special_tokens = True
    return backend
