"""Where `evaluate` looks for the model's options."""

from spacy_coref.cli.options import PrecisionOption, SchemeOption, ThresholdOption

__all__ = ["PrecisionOption", "SchemeOption", "ThresholdOption"]
