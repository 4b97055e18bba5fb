"""Fitted to `en_coref_base` on GUM's dev set, and written, by `benchmarks/edits.py --fit`."""

SLOPE = 1.14
INTERCEPT = 0.75
MIN_PROBABILITY = 0.73
