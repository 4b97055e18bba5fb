"""The arguments of `CorefView.resolve`."""

from dataclasses import dataclass

from spacy_coref.rewriting.fitted import MIN_PROBABILITY


@dataclass(frozen=True)
class Options:
    descriptions: bool = False
    first_in_sentence: bool = False
    first_per_entity: bool = False
    min_probability: float = MIN_PROBABILITY
    brackets: bool = False
    speakers: bool = False
