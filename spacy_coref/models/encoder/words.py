"""A Doc as the model reads it: without its whitespace tokens, which carry no meaning."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc

from spacy_coref.lang import get_language
from spacy_coref.text.quotations import COUNTED_MARKS, STRAIGHT
from spacy_coref.text.sentences import guess_sentence_starts


@dataclass(frozen=True)
class Words:
    """Every array is (n_words,)."""

    texts: list[str]
    tokens: NDArray[np.int64]  # where each word is in the Doc
    spaced: NDArray[np.bool_]  # whether whitespace comes before it
    # Whether its token also holds a full stop, which is no part of its text: "said I."
    has_stop: NDArray[np.bool_]
    opens_sentence: NDArray[np.bool_]
    # Whether a break comes before it that is certain enough for no mention to cross.
    opens_segment: NDArray[np.bool_]

    @classmethod
    def from_doc(cls, doc: Doc) -> "Words":
        texts, rows = [], []
        gap, marked, phrases = " ", True, get_language(doc.lang_).phrases
        # Columns, as making a Token for each word would cost more than all the rest.
        columns = doc.to_array(["ORTH", "SPACY", "SENT_START"]).tolist()
        for i, (orth, space, sentence_start) in enumerate(columns):
            text, marked = doc.vocab.strings[orth], marked or sentence_start == 1
            if text.isspace():
                gap += text + " " * space
                continue
            has_stop = text[1:] == "." and phrases.has_glued_stop(doc[i])
            text = text[0] if has_stop else text
            # Some tokenizers leave whitespace inside a token.
            texts.append(text if text.isalnum() else " ".join(text.translate(STRAIGHT).split()))
            rows.append((i, bool(gap), has_stop, marked or gap.count("\n") > 1))
            # Before any other word, it may yet be an initial: "by I. Newton".
            gap, marked = " " * space, has_stop and any(w.is_stop for w in doc[i + 1 : i + 2])
        tokens, *flags = np.array(rows, dtype=np.int64).reshape(-1, 4).T
        spaced, stops, opens_segment = (flag.astype(bool) for flag in flags)
        opens_sentence = opens_segment
        if not doc.has_annotation("SENT_START"):
            guesses = guess_sentence_starts(texts, spaced.tolist())
            opens_sentence = opens_segment | np.fromiter(guesses, bool)
            opens_sentence[1:] |= stops[:-1] & spaced[1:]
        return cls(texts, tokens, spaced, stops, opens_sentence, opens_segment)

    def __len__(self) -> int:
        return len(self.texts)

    def join(
        self, speakers: Sequence[str] | None = None
    ) -> tuple[str, NDArray[np.int64], NDArray[np.int64]]:
        """The text with one space for each run of whitespace, and each word's offsets in it.

        With each token's speaker, a name is written before each sentence and each turn.
        """
        gaps = [" " * spaced for spaced in self.spaced.tolist()]
        names = [speakers[token] for token in self.tokens.tolist()] if speakers else []
        for i, name in enumerate(names):
            if name and (self.opens_sentence[i] or name != names[i - 1]):
                gaps[i] = f" {' '.join(name.replace('_', ' ').split())}: "
        parts = zip(gaps, self.texts, self.has_stop.tolist(), strict=True)
        written = [gap + text + "." * has_stop for gap, text, has_stop in parts]
        ends = np.cumsum([*map(len, written)], dtype=np.int64) - self.has_stop
        return "".join(written), ends - np.array([*map(len, self.texts)], np.int64), ends

    def quotation_marks(self) -> NDArray[np.bool_]:
        return np.array([text in COUNTED_MARKS for text in self.texts], dtype=bool)
