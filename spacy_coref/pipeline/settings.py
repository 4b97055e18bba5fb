"""The component's run-time options. They live in the config alone, so loading can override them."""

from dataclasses import dataclass

from spacy_coref.decoding.tracker import Decoder
from spacy_coref.document import CorefError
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
