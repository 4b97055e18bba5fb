"""The arguments of `CorefView.resolve`."""

from dataclasses import dataclass

# Chosen on GUM's dev set by `benchmarks/edits.py`.
MIN_PROBABILITY = 0.73


@dataclass(frozen=True)
class Options:
    descriptions: bool = False
    first_in_sentence: bool = False
    first_per_entity: bool = False
    min_probability: float = MIN_PROBABILITY
    brackets: bool = False
    speakers: bool = False
