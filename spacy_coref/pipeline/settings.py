"""The component's run-time options. They live in the config alone, so loading can override them."""

from dataclasses import dataclass, replace
from pathlib import Path

from spacy_coref.decoding.cast.characters import Characters
from spacy_coref.decoding.entity_decoder import EntityDecoder
from spacy_coref.decoding.tracker import Decoder
from spacy_coref.document import CorefError
from spacy_coref.formats.cast_file import read_cast_file
from spacy_coref.lang import get_language
from spacy_coref.models.precision import check_precision


@dataclass(frozen=True)
class Settings:
    pretrained: str | None
    scheme: str | None
    threshold: float
    mentions_key: str | None
    span_cluster_prefix: str
    precision: str
    encoder_path: str | None
    segment_length: int
    decoder: Decoder

    def __post_init__(self) -> None:
        check_precision(self.precision)
        if not 0 <= self.threshold <= 1:
            raise CorefError(f"threshold is {self.threshold}. Use a probability from 0 to 1.")
        if self.segment_length < 1:
            raise CorefError(f"segment_length is {self.segment_length}. Use a number of tokens.")
        if not hasattr(self.decoder, "start"):
            raise CorefError(
                f"decoder is {self.decoder!r}. Give a registered one, such as "
                '{"@misc": "spacy_coref.BestAntecedent.v1"}.'
            )
        if not self.span_cluster_prefix:
            raise CorefError("span_cluster_prefix is empty. Use a name such as 'coref_clusters'.")


def with_cast_file(decoder: Decoder, path: str, lang: str) -> Decoder:
    if not (isinstance(decoder, EntityDecoder) and decoder.cast):
        raise CorefError("cast_file needs spacy_coref.EntityDecoder.v1, with its cast left on.")
    characters = Characters(read_cast_file(Path(path)), get_language(lang).lexicon)
    return replace(decoder, characters=characters)
