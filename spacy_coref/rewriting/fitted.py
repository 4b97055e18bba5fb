"""Fitted to `en_coref_base` on GUM's dev set, and written, by `benchmarks/edits.py --fit`."""

SLOPE = 1.12
INTERCEPT = 1.01
MIN_PROBABILITY = 0.72
