"""Fitted to `en_coref_base` on GUM's dev set, and written, by `benchmarks/edits.py --fit`."""

SLOPE = 1.05
INTERCEPT = 0.94
MIN_PROBABILITY = 0.79
