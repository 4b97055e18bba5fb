"""Fitted to `en_coref_base` on GUM's dev set, and written, by `benchmarks/edits.py --fit`."""

SLOPE = 1.15
INTERCEPT = 0.86
MIN_PROBABILITY = 0.71
